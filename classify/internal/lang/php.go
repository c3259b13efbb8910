package lang

import "strings"

var phpRoutines = []entry{
	{"- File Storage", "unlink", deletes{}},
	{"File", "deleteDirectory", deletes{recursive: true}},
	{builtIn, "rename", transfers{moves: true, onto: true}},
	{builtIn, "copy", transfers{onto: true}},
	{builtIn, "symlink link", transfers{links: true}},
	{builtIn, "chmod", changesMode{mode: 1}},
	{builtIn, "mkdir", fn(makesFolder)},
	{builtIn, "file_get_contents", fn(reads)},
	{builtIn, "file", fn(readsLines)},
	{builtIn, "readfile", fn(showsFile)},
	{builtIn, "parse_ini_file", readsSettings{}},
	{builtIn, "file_put_contents", writes{}},
	{builtIn, "fopen", opens("r")},
	{builtIn, "fwrite fputs", reordered{"10", fn(pipes)}},
	{builtIn, "fread fgets stream_get_contents", reordered{"0", fn(spells)}},
	{builtIn, "fclose", fn(closes)},
	{builtIn, "sys_get_temp_dir", fn(tempFolder)},
	{builtIn, "chdir", fn(changesDir)},
	{builtIn, "getcwd", fn(workingFolder)},
	{builtIn, "scandir", lists{}},
	{builtIn, "glob", globs{}},
	{builtIn, "dirname", fn(parent)},
	{builtIn, "basename", fn(baseName)},
	{builtIn, "realpath", joins{absolute: true}},

	{builtIn, "system passthru", starts{}},
	{builtIn, "shell_exec exec popen proc_open", starts{captures: true}},
	{builtIn, "pcntl_exec", starts{form: vector}},
	{builtIn, "escapeshellarg", fn(quotes)},
	{builtIn, "exit die", fn(exits)},
	{builtIn, "getenv env", fn(getsVariable)},
	{builtIn, "putenv", fn(setsVariable)},
	{builtIn, "echo print printf print_r var_dump var_export dump dd", prints{}},
	{builtIn, "eval", fn(evaluates)},
	{builtIn, "include include_once require require_once", includes{}},

	{builtIn, "curl_init", fn(curlHandle)},
	{builtIn, "curl_setopt", fn(curlOption)},
	{builtIn, "curl_exec", requests{}},
	{"Http client", httpMethods, requests{}},
	{builtIn, "fsockopen pfsockopen stream_socket_client", reordered{"0", fn(connects)}},
	{builtIn, "mail", fn(mails)},
	{builtIn, "PDO", opensDatabase{}},
	{builtIn, "SQLite3", opensDatabase{inFile: true}},
	{builtIn, "base64_decode", decodes("base64")},
	{builtIn, "hex2bin", decodes("hex")},
	{builtIn, "gzinflate gzuncompress", decodes("zlib")},
	{builtIn, "base64_encode bin2hex json_encode json_decode urlencode http_build_query serialize", fn(derives)},
	{builtIn, "sprintf", fn(formatsPercent)},
	{builtIn, "trim ltrim rtrim strtolower strtoupper", fn(trims)},
	{builtIn, "str_replace", reordered{"201", replaces{}}},
	{builtIn, "preg_replace", reordered{"201", asRegexp{replaces{}}}},
	{builtIn, "explode", reordered{"102", fn(splits)}},
	{builtIn, "implode", fn(joinsTexts)},
	{builtIn, "array", fn(listsArguments)},
	{builtIn, "array_keys", fn(keysOf)},
	{builtIn, "array_map", reordered{"10", maps{}}},
	{builtIn, "strlen count isset empty", fn(measures)},
}

var phpAttributes = []entry{
	{builtIn, "$_ENV $_SERVER", fn(environmentOf)},
	{builtIn, "$argv", fn(commandLine)},
	{builtIn, "STDIN", fn(standardInput)},
	{builtIn, "STDOUT", fn(standardOutput)},
	{builtIn, "STDERR", fn(standardError)},
	{builtIn, "__FILE__", fn(ownFile)},
	{builtIn, "__DIR__", fn(ownFolder)},
	{builtIn, "PHP_EOL", constant("\n")},
	{builtIn, "DIRECTORY_SEPARATOR", constant("/")},
}

func showsFile(c *call) *value {
	c.step().Print(c.text(reads(c)))
	return unknown()
}

// curlHandle returns the record of options that curl_setopt fills in.
func curlHandle(c *call) *value {
	handle := &value{kind: record}
	if url := c.arg(0, ""); url != nil {
		handle.put("url", url)
	}
	return handle
}

func curlOption(c *call) *value {
	if len(c.args) < 3 {
		return nil
	}
	name := strings.NewReplacer("CURLOPT_URL", "url", "CURLOPT_POSTFIELDS", "body", "CURLOPT_CUSTOMREQUEST", "method").Replace(c.args[1].name)
	c.store(c.args[0], name, c.args[2])
	return unknown()
}
