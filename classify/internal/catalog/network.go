package catalog

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

var networkPrograms = []program{
	{names: "nc ncat netcat nc.* cryptcat", does: fn(runNetcat),
		flags: "-l|--listen -z -U|--unixsock -e|--exec|--lua-exec= -c|--sh-exec= -p|--source-port= -s|--source= -w|--wait= -i|--idle-timeout= " +
			"-q= -x|--proxy= -X|--proxy-type= -P= -I= -O= -T= -W= -G= -o|--output= -m|--max-conns= --allow= --ssl-cert= --ssl-key= --recv-only"},
	{names: "socat", does: fn(runSocat)},
	{names: "telnet gnutls-cli", flags: "-l= -p|--port= -b= -e= -n=", does: fn(talkToFirstOperand)},
	{names: "websocat wscat", flags: "-c|--connect= -H|--header= -x|--execute= -w|--wait= --origin= --protocol=", does: fn(runWebSocket)},
	{names: "ftp tftp atftp ncftp lftp", flags: "-c|-e= -f= -u|--user= -p=? -P= -m=", does: fn(runFTP)},
	{names: "ncftpput", flags: "-u= -p= -P= -f=", does: uploads{firstFile: 2}},

	{names: "dig kdig drill dog doggo delv nslookup host", flags: "-t= -c= -p= -b= -k= -y= -q|-x= -f= -W= -R=", does: fn(lookUpNames)},
	{names: "ping ping6 traceroute tracepath mtr whois", does: fn(probeHost),
		flags: "-c= -i= -I= -s= -t= -w= -W= -m= -q= -p= -h|--host="},

	{names: "mail mailx s-nail mutt neomutt sendmail msmtp ssmtp", does: fn(sendMail),
		flags: "-s|--subject= -a|-A|--attach|-i= -c|--cc|-b|--bcc= -r|-f|--from= -F= -S= -e="},
	{names: "swaks sendemail", does: fn(sendMail),
		flags: "-c|-t|--to= -r|-f|--from= --server|-s= -u|--header|--h-Subject= --body|-m|--data= -a|--attach= --auth-user= --auth-password= --port="},

	{names: "pastebinit wgetpaste haste gist gist-paste", flags: "-b= -a= -t= -f= -d= -s=", does: uploads{service: true}},
	{names: "croc wormhole wormhole-william ffsend", flags: "--code= --relay= --text=", subs: []program{
		{names: "send upload", does: uploads{service: true}},
	}},
}

// runFTP follows the commands that move files, wherever they are given.
func runFTP(c *command) {
	host, script := c.Operand(0), c.Value("-c")
	if c.name == "tftp" {
		script += " " + strings.Join(c.From(1), " ")
	}
	script += "\n" + c.Resolve(c.Stdin+c.Read(c.Value("-f")))
	for line := range strings.FieldsFuncSeq(script, func(r rune) bool { return r == '\n' || r == ';' }) {
		verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		p := args.Parse("-u= -p= -o= -O= -R|--reverse", 0, strings.Fields(rest))
		switch first := strings.Trim(p.Operand(0), `'"`); {
		case verb == "open":
			host = first
		case word.In(verb, "put mput send append") || verb == "mirror" && p.Has("-R"):
			c.Send(c.Destination(host), c.ReadTree(word.Glob(c.Tilde(cmp.Or(first, "."))), nil))
		case word.In(verb, "get pget") && first != "":
			c.Write(cmp.Or(p.Value("-o"), p.Operand(1), remoteName("/"+first)), c.Download(c.Destination(host)))
		}
	}
	c.Carry(c.Destination(host), c.Stdin, c.Value("-u"))
}

// uploads is the action of a program that sends files, or its input if it is given none.
type uploads struct {
	// service is set if the program has a server of its own. Otherwise the first operand is the host.
	service   bool
	firstFile int
}

func (a uploads) apply(c *command) {
	to := c.Destination(c.Operand(0))
	if a.service {
		to = capability.Destination{Host: "service:" + c.name}
	}
	c.Send(to, c.Stdin, c.Value("--text"), packed(c.Step, c.From(a.firstFile), nil))
	c.Print(word.Unknown)
}

// lookUpNames sends each name to whoever serves its domain, and to the chosen server.
func lookUpNames(c *command) {
	const recordTypes = "A AAAA ANY AXFR CAA CNAME DNSKEY DS IN MX NS PTR SOA SRV TXT HTTPS"
	names := append(c.Values("-q"), listedPaths(c.Step, c.Read(c.Value("-f")))...)
	var servers []string
	for _, operand := range c.Operands {
		if server, ok := strings.CutPrefix(operand, "@"); ok {
			servers = append(servers, server)
		} else if !strings.HasPrefix(operand, "+") && !word.In(strings.ToUpper(operand), recordTypes) {
			names = append(names, operand)
		}
	}
	var answers strings.Builder
	for _, name := range names {
		c.Send(c.Destination(name), name)
		answers.WriteString(c.Download(c.Destination(name)))
	}
	for _, server := range servers {
		c.Carry(c.Destination(server), names...)
	}
	c.Print(answers.String())
}

func probeHost(c *command) {
	for _, host := range c.Operands {
		c.Carry(c.Destination(cmp.Or(c.Value("-h"), host)), host, c.Value("-p"))
	}
	c.Print(word.Unknown)
}

// sendMail takes each recipient's domain for a destination. A recipient without one is a local user.
func sendMail(c *command) {
	data := append(c.Values("-s -u"), c.Stdin)
	data = append(data, slice.Map(c.Values("--body"), c.orFile)...)
	for _, file := range c.Values("-a") {
		data = append(data, c.Read(strings.TrimPrefix(file, "@")))
	}
	recipients := append(c.Values("-c"), c.Operands...)
	if slices.Contains(c.argv, "-t") && len(recipients) == 0 {
		recipients = []string{word.Unknown}
	}
	for _, recipient := range recipients {
		if strings.Contains(recipient, "@") || !word.Known(recipient) {
			c.Send(c.Destination(recipient), data...)
		}
	}
}

// lookUpHosts follows a secret into a host's name, in the arguments of any program that may reach the network.
// The effects from the index on are the program's own.
func lookUpHosts(s *scene.Step, name string, line []string, first int) {
	for _, arg := range line {
		if word.Known(arg) || !strings.Contains(arg, ".") || len(s.Secrets(arg)) == 0 {
			continue
		}
		s.Tick()
		staysHere := handlesText(name) || entryFor(filePrograms, name) != nil
		followed := slices.ContainsFunc(s.Effects[min(first, len(s.Effects)):], func(e capability.Effect) bool {
			handedOn := e.Capability == capability.ProgramRun && slices.Contains(e.Run.Args, s.Display(arg))
			return handedOn || e.Capability == capability.NetSend && !capability.Known(e.Destination.Host)
		})
		if !staysHere && !followed {
			s.LookUp(arg)
		}
	}
}
