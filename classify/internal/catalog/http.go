package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/args"
	"guard/internal/slice"
)

var httpPrograms = []program{
	{names: "curl curlie", flags: curlFlags, dryRun: "--version -V", does: fn(runCurl)},
	{names: "wget wget2", flags: wgetFlags, style: args.Abbreviated, dryRun: "--version -V", does: fn(runWget)},
	{names: "http https xh xhs httpie", dryRun: "--version", does: fn(runHTTPie),
		flags: "-a|--auth|--bearer= -A|--auth-type= -o|--output= -d|--download --raw= -p|--print= -v|--verbose --offline -I|--ignore-stdin " +
			"--proxy= --session= --session-read-only= --verify= --cert= --cert-key= --timeout= --pretty= -s|--style= --max-redirects="},
	{names: "aria2c axel", does: requests{saves: true},
		flags: "-o|--out|--output= -d|--dir= --header|-H|--http-passwd= -i|--input-file= -x= -s= -j= -k= -n= -l|--log= -U|--user-agent="},
	{names: "lynx w3m links elinks", style: args.Whole, does: requests{prints: true}, flags: "--header= -width= -cols="},
	{names: "grpcurl", style: args.Whole, does: requests{prints: true},
		flags: "--data|-d= --header|-H|-rpc-header|-reflect-header= -proto= -protoset= -import-path= -cacert= -cert= -key= -authority= -max-time= -format="},
	{names: "ab", does: requests{}, flags: "-n= -c= -t= -s= -T= --data-file|-p|-u= --header|-H|-A|-C= --method|-m="},
	{names: "hey oha", does: requests{}, flags: "-n= -c= -q= -z= -t= -T= --data|-d= --data-file|-D= --header|-H|-a= --method|-m= -o="},
}

const wgetFlags = "-O|--output-document= -P|--directory-prefix= -o|--output-file|-a|--append-output= -i|--input-file= --method= " +
	"--post-data|--body-data= --post-file|--body-file= --header|-U|--user-agent|--referer|--password|--http-password|--ftp-password= " +
	"--user|--http-user|--ftp-user= -e|--execute= -t|--tries= -T|--timeout= -w|--wait= --waitretry= -l|--level= -A|--accept= " +
	"-R|--reject= -D|--domains= -Q|--quota= -B|--base= -I= -X= --limit-rate= --load-cookies= --save-cookies= --ca-certificate= " +
	"--certificate= --private-key= --cut-dirs= --progress= --spider --debug|-d"

func runWget(c *command) {
	request := scene.Request{Method: c.Value("--method"), Headers: c.Values("--header"), Body: c.Values("--post-data")}
	request.Body = append(request.Body, slice.Map(c.Values("--post-file"), c.InputFile)...)
	if c.Has("--debug") {
		c.PrintErr(c.Derive(request.Headers...))
	}
	var proxies []string
	for _, setting := range c.Values("-e") {
		if name, value, _ := strings.Cut(setting, "="); word.MatchAny("http*_proxy", strings.TrimSpace(name)) {
			proxies = append(proxies, value)
		}
	}
	for _, request.URL = range urlsOf(c) {
		c.relay(request, proxies)
		switch response := c.HTTP(request); {
		case c.Has("--spider"):
		case c.Has("-O"):
			c.Output(c.Value("-O"), response)
		default:
			c.saveBeside(c.Value("-P"), remoteName(request.URL), response)
		}
	}
}

// saveBeside is save for programs that add a number to the name rather than replace a file.
func (c *command) saveBeside(dir, file, response string) {
	if _, exists := c.Exists(cmp.Or(dir, ".") + "/" + file); exists {
		file += ".1"
	}
	c.save(dir, file, response)
}

// urlsOf returns the operands and the lines of the -i file.
func urlsOf(c *command) []string {
	const maxListed = 64
	urls := slices.Clip(c.Operands)
	for _, file := range c.Values("-i") {
		listed := listedPaths(c.Step, c.InputFile(file))
		urls = append(urls, listed[:min(len(listed), maxListed)]...)
	}
	return urls
}

// requests is the action of a simple client. Its entry names its flags --method, --header, --data and --data-file.
// The zero value drops the response, as a load test does.
type requests struct{ saves, prints bool }

func (a requests) apply(c *command) {
	request := scene.Request{Method: c.Value("--method"), Headers: c.Values("--header"), Body: c.Values("--data")}
	if c.Value("--data") == "@" {
		request.Body = []string{c.Stdin}
	}
	request.Body = append(request.Body, slice.Map(c.Values("--data-file"), c.Read)...)
	urls := urlsOf(c)
	if !a.saves {
		urls = []string{c.Operand(0)}
	}
	for _, request.URL = range urls {
		switch response := c.HTTP(request); {
		case a.saves:
			c.saveBeside(c.Value("-d"), cmp.Or(c.Value("-o"), remoteName(request.URL)), response)
		case a.prints:
			c.Print(response)
		default:
			c.Print(word.Unknown)
		}
	}
}

func runHTTPie(c *command) {
	request := scene.Request{Headers: c.Values("-a"), Body: c.Values("--raw")}
	operands := c.Operands
	if word.In(strings.ToUpper(c.Operand(0)), "GET POST PUT PATCH DELETE HEAD OPTIONS") {
		request.Method, operands = operands[0], operands[1:]
	}
	if len(operands) == 0 {
		return
	}
	if request.URL = operands[0]; strings.HasPrefix(request.URL, ":") {
		request.URL = "localhost" + request.URL
	}
	for _, item := range operands[1:] {
		addHTTPieItem(c, &request, item)
	}
	if c.Fed && c.Stdin != "" && !c.Has("-I") {
		request.Body = append(request.Body, c.Stdin)
	}
	if c.Has("-v --offline") || strings.ContainsAny(c.Value("-p"), "HB") {
		c.Print(c.Derive(slices.Concat(request.Headers, request.Body)...))
	}
	if c.Has("--offline") {
		return
	}
	for _, proxy := range c.Values("--proxy") {
		_, host, _ := strings.Cut(proxy, ":")
		c.relay(request, []string{host})
	}
	if response := c.HTTP(request); c.Has("-d") && !c.Has("-o") {
		c.saveBeside("", remoteName(request.URL), response)
	} else {
		c.Output(c.Value("-o"), response)
	}
}

// addHTTPieItem reads Header:value, field=value, field:=json and query==value, each also with @file.
func addHTTPieItem(c *command, request *scene.Request, item string) {
	i := max(strings.IndexAny(item, ":=@"), 0)
	value := strings.TrimLeft(item[i:], ":=")
	isHeader := strings.HasPrefix(item[i:], ":") && !strings.HasPrefix(item[i:], ":=")
	if strings.HasPrefix(value, "@") {
		item = c.orFile(strings.Split(value, ";")[0])
	}
	if isHeader {
		request.Headers = append(request.Headers, item)
	} else {
		request.Body = append(request.Body, item)
	}
}

// relay hands a request to the given proxies, and to those that the call itself put into the environment.
func (c *command) relay(request scene.Request, hosts []string) {
	for name := range strings.FieldsSeq("http_proxy https_proxy all_proxy HTTP_PROXY HTTPS_PROXY ALL_PROXY") {
		if proxy, set := c.Changed(name); set {
			hosts = append(hosts, proxy)
		}
	}
	for _, host := range hosts {
		if host != "" {
			c.Carry(c.Destination(host), slices.Concat([]string{request.URL}, request.Headers, request.Body)...)
		}
	}
}

// save stores a response in a file, which may be "-", of a folder, which may be empty.
func (c *command) save(dir, file, response string) {
	if dir != "" && file != "-" && !path.IsAbs(file) {
		file = dir + "/" + file
	}
	c.Output(file, response)
}

// remoteName returns the name under which a download is saved by default.
func remoteName(url string) string {
	url, _, _ = strings.Cut(word.Plain(url), "#")
	url, _, _ = strings.Cut(url, "?")
	if _, rest, ok := strings.Cut(url, "://"); ok {
		url = rest
	}
	if !word.Blank(url) && (!strings.Contains(url, "/") || strings.HasSuffix(url, "/")) {
		return "index.html"
	}
	return path.Base(url)
}
