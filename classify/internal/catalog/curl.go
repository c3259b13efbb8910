package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/google/shlex"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

const curlFlags = "-X|--request= --url= -H|--header|--proxy-header= -A|--user-agent= -e|--referer= -b|--cookie= -u|--user|--oauth2-bearer= " +
	"-d|--data|--data-ascii|--data-binary|--json= --data-raw|--form-string= --data-urlencode|--url-query= -F|--form= -T|--upload-file= " +
	"-o|--output= -O|--remote-name|--remote-name-all --output-dir= -D|--dump-header= -c|--cookie-jar= -K|--config= -v|--verbose " +
	"--trace|--trace-ascii= --stderr= -x|--proxy|--preproxy|--socks4|--socks4a|--socks5|--socks5-hostname= -U|--proxy-user= " +
	"--resolve= --connect-to= --unix-socket|--abstract-unix-socket= -w|--write-out= -m|--max-time= --connect-timeout= --retry= " +
	"--retry-delay= --retry-max-time= --max-redirs= --max-filesize= --limit-rate= -r|--range= -C|--continue-at= -z|--time-cond= " +
	"-E|--cert= --cert-type= --key= --key-type= --pass= --cacert= --capath= --ciphers= --pinnedpubkey= --proto= --proto-redir= " +
	"--tls-max= --interface= --local-port= --dns-servers= --doh-url= --noproxy= --netrc-file= --aws-sigv4= --request-target= " +
	"--mail-from= --mail-rcpt= -Q|--quote= -P|--ftp-port= -t|--telnet-option= -y|--speed-time= -Y|--speed-limit= --variable= " +
	"--keepalive-time= --expect100-timeout= --parallel-max= --etag-save= --etag-compare= --libcurl= --rate= --next|-:"

func runCurl(c *command) {
	for _, file := range c.Values("-K") {
		config := args.Parse(curlFlags, 0, curlConfig(c.Resolve(c.InputFile(file))))
		c.Flags = append(c.Flags, config.Flags...)
	}
	request := scene.Request{Method: c.Resolve(c.Value("-X"))}
	request.Headers = append(c.Values("-A -e -b -u --request-target"), slice.Map(c.Values("-H"), c.orFile)...)
	request.Body = curlBody(c)
	if c.Has("-v") && !c.Has("--stderr") {
		c.PrintErr(c.Derive(request.Headers...))
	}
	for _, file := range c.Values("--trace") {
		c.Output(file, c.Derive(append(slices.Clip(request.Headers), request.Body...)...))
	}
	outputs := slice.Filter(c.Flags, func(f args.Flag) bool { return word.In(f.Name, "-o -O") })
	for i, url := range append(c.Values("--url"), c.Operands...) {
		if request.URL = url; c.Has("--unix-socket") {
			request.URL = "http://localhost/" + url
		}
		c.Tick()
		c.SpendWords(len(c.Flags))
		response := c.HTTP(request)
		c.relay(request, curlDetours(c))
		switch {
		case i < len(outputs) && outputs[i].Name == "-o":
			c.save(c.Value("--output-dir"), outputs[i].Value, response)
		case i < len(outputs) || slices.Contains(c.argv, "--remote-name-all"):
			c.save(c.Value("--output-dir"), remoteName(url), response)
		default:
			c.Print(response)
		}
	}
	for _, file := range c.Values("-D -c") {
		c.Output(file, word.Unknown)
	}
	if c.Has("-w") {
		c.Print(word.Unknown)
	}
}

// curlConfig turns the lines of a config file into arguments.
func curlConfig(text string) (argv []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		end := strings.IndexAny(line+" ", " \t=:")
		if end == 0 || line[0] == '#' {
			continue
		}
		if line[0] == '-' {
			argv = append(argv, line[:end])
		} else {
			argv = append(argv, "--"+line[:end])
		}
		if values, _ := shlex.Split(strings.TrimLeft(line[end:], " \t=:")); len(values) > 0 {
			argv = append(argv, values[0])
		}
	}
	return argv
}

func curlBody(c *command) (body []string) {
	for _, f := range c.Flags {
		switch f.Name {
		case "--data-raw", "-Q":
			body = append(body, f.Value)
		case "-d":
			body = append(body, c.orFile(f.Value))
		case "--data-urlencode", "--variable":
			if i := strings.IndexAny(f.Value, "=@"); i >= 0 && f.Value[i] == '@' {
				f.Value = f.Value[i:]
			}
			if name, ok := strings.CutPrefix(f.Value, "%"); ok {
				f.Value = c.Var(name)
			}
			body = append(body, c.orFile(f.Value))
		case "-F":
			body = append(body, curlFormPart(c, f.Value))
		case "-T":
			for file := range strings.SplitSeq(strings.Trim(f.Value, "{}"), ",") {
				body = append(body, c.InputFile(cmp.Or(strings.TrimSuffix(file, "."), "-")))
			}
		}
	}
	return body
}

func curlFormPart(c *command, part string) string {
	_, value, _ := strings.Cut(part, "=")
	if !strings.HasPrefix(value, "@") && !strings.HasPrefix(value, "<") {
		return part
	}
	files, _, _ := strings.Cut(value[1:], ";")
	return c.Input(strings.Split(strings.ReplaceAll(files, `"`, ""), ","))
}

// curlDetours lists the hosts that get a request in place of, or on its way to, the one in its URL.
func curlDetours(c *command) []string {
	hosts := c.Values("-x")
	for _, rule := range c.Values("--resolve --connect-to") {
		if parts := strings.SplitN(rule, ":", 3); len(parts) == 3 && !strings.HasPrefix(parts[2], ":") {
			hosts = append(hosts, parts[2])
		}
	}
	return hosts
}
