package catalog

import (
	"cmp"
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/args"
	"guard/classify/internal/word"
)

var credentialPrograms = []program{
	{names: "op", flags: "--account= --vault= --format= --fields|--field= -o|--out-file= -i|--in-file= --env-file= --session= --config=", dryRun: "--dry-run", subs: []program{
		{names: "read inject", does: revealsSecret{output: "-o"}},
		{names: "signin", does: revealsSecret{when: "--raw"}},
		{names: "run", style: args.Leading, does: fn(runWithSecrets)},
		{names: "item", subs: []program{
			{names: "get", does: revealsSecret{when: "--reveal --fields --otp --format"}},
			{names: "delete remove rm", does: affects{capability: capability.InfraDestroy, action: "delete the item", unless: "--archive"}},
		}},
		{names: "document", subs: []program{{names: "get", does: revealsSecret{output: "-o"}}, deletesFromVault}},
		{names: "vault user group", subs: []program{deletesFromVault}},
		{names: "connect", subs: []program{{names: "token server", subs: []program{deletesFromVault}}}},
	}},
	{names: "pass gopass passage", flags: "-c|--clip|-q|--qrcode", does: fn(showPassword), subs: []program{
		{names: "show cat otp totp grep generate", does: revealsSecret{unless: "-c"}},
		{names: "rm remove delete", does: affects{capability: capability.InfraDestroy, action: "delete the password"}},
		{names: "ls list find search init insert add edit mv rename cp copy git sync help version audit"},
	}},
	{names: "bw", flags: "--session= --search= --output=", subs: []program{
		{names: "get", subs: []program{{names: "password item totp notes attachment", does: revealsSecret{output: "--output"}}}},
		{names: "list", subs: []program{{names: "items", does: revealsSecret{}}}},
		{names: "unlock", does: revealsSecret{unless: "--check"}},
		{names: "export", does: revealsSecret{when: "--raw --output", output: "--output"}},
		deletesFromVault,
	}},
	{names: "bws", flags: "-t|--access-token= -o|--output=", subs: []program{
		{names: "secret", subs: []program{{names: "get list", does: revealsSecret{}}, deletesFromVault}},
		{names: "run", style: args.Leading, does: fn(runWithSecrets)},
	}},
	{names: "rbw lpass keepassxc-cli dcli", flags: "-c|--clip|--clipboard", subs: []program{
		{names: "get show code export password read", does: revealsSecret{unless: "-c"}},
		deletesFromVault,
	}},
	{names: "security", flags: "-s= -a= -l= -k= -t= -o= -P= -D=", subs: []program{
		{names: "find-generic-password find-internet-password", does: revealsSecret{when: "-w -g"}},
		{names: "dump-keychain", does: revealsSecret{when: "-d"}},
		{names: "export", does: revealsSecret{output: "-o"}},
		{names: "delete-keychain", does: affects{capability: capability.InfraDestroy, action: "delete the keychain"}},
	}},
	{names: "secret-tool keyring keyctl systemd-creds", subs: []program{{names: "lookup search get print pipe cat decrypt", does: revealsSecret{}}}},
	{names: "kwallet-query", flags: "-r|--read-password=", does: revealsSecret{when: "-r"}},
	{names: "docker-credential-* git-credential-*", flags: "--file=", subs: []program{{names: "get", does: revealsSecret{}}}},
	{names: "ssh-keygen", does: fn(generateSSHKey), flags: "-f= -t= -b= -C= -N= -P= -m= -a= -E= -F= -R= -I= -n= -s= -V= -O= -Y= -r="},
	{names: "age-keygen", flags: "-o|--output= -y", does: revealsSecret{key: true, output: "-o", unless: "-y"}},
	{names: "wg", subs: []program{{names: "genkey genpsk", does: revealsSecret{key: true}}, {names: "showconf", does: revealsSecret{}}, {names: "pubkey", does: fn(printNothingOfInput)}}},

	{names: "sops", does: fn(runSops), flags: "-d|--decrypt -e|--encrypt -i|--in-place --output= --extract= --input-type= --output-type= " +
		"--config= -a|--age= -k|--kms= -p|--pgp= --encrypted-regex= --set="},
	{names: "ansible-vault", flags: "--vault-password-file= --vault-id= --output=", subs: []program{
		{names: "view", does: revealsSecret{}},
		{names: "decrypt", does: revealsSecret{when: "--output", output: "--output"}},
	}},
	{names: "age rage", flags: "-d|--decrypt -o|--output= -r|--recipient= -R|--recipients-file= -i|--identity=", does: fn(runAge)},
	{names: "gpg gpg2", style: args.Abbreviated, does: fn(runGPG),
		flags: "-d|--decrypt -e|--encrypt|-c|--symmetric -a|--armor -o|--output= -r|--recipient= -u|--local-user|--default-key= --homedir= " +
			"--passphrase= --passphrase-file= --passphrase-fd= --pinentry-mode= --keyserver= --keyring= --cipher-algo= --export " +
			"--export-secret-keys|--export-secret-subkeys --delete-secret-keys|--delete-secret-and-public-keys --dearmor|--enarmor"},
	{names: "openssl", style: args.Whole, flags: "-in= -out= -keyout= -passin= -passout= -pass= -k= -K= -iv= -md= -iter= -inkey= -d|-decrypt", subs: []program{
		{names: "enc base64 aes-128-cbc aes-256-cbc aes256 des3 pkeyutl rsautl smime cms", does: fn(runOpenSSLCipher)},
		{names: "genrsa genpkey gendsa", does: revealsSecret{key: true, output: "-out"}},
		{names: "ecparam", does: revealsSecret{key: true, output: "-out", when: "-genkey"}},
		{names: "req", does: revealsSecret{key: true, output: "-keyout", when: "-keyout"}},
		{names: "rsa ec dsa pkey pkcs8 pkcs12", does: fn(convertKey)},
		{names: "s_client", flags: "-connect|-host= -servername= -starttls= -CAfile= -cert= -key= -port=", does: fn(runOpenSSLClient)},
		{names: "rand x509 dgst md5 sha1 sha256 sha512 passwd", does: fn(printPublicData)},
	}},
}

var deletesFromVault = program{names: "delete remove rm", does: affects{capability: capability.InfraDestroy, action: "delete from the vault"}}

// revealsSecret is the action of a command that prints a secret.
type revealsSecret struct {
	// when and unless name flags that this depends on, and output those that name a file to write instead.
	when, unless, output string
	// key marks a private key, which counts as a secret file.
	key bool
}

func (a revealsSecret) apply(c *command) {
	switch {
	case a.when != "" && !c.Has(a.when) || c.Has(a.unless):
		c.Print(word.Unknown)
	case a.key:
		c.writeOutput(c.Value(a.output), c.newKey())
	default:
		c.writeOutput(c.Value(a.output), c.SecretOutput())
	}
}

func (c *command) newKey() string {
	return c.Data(capability.Origin{Kind: capability.SecretFile, Source: "the key from " + c.Label})
}

func runWithSecrets(c *command) { c.inner().Exec(c.Operands...) }

// showPassword is pass without a subcommand, which lists the store unless it is given a name.
func showPassword(c *command) {
	if len(c.Operands) > 0 {
		revealsSecret{unless: "-c"}.apply(c)
	}
}

func generateSSHKey(c *command) {
	c.Print(word.Unknown)
	if file := c.Value("-f"); file != "" && !c.Has("-y -l -e -i -p -c -B -F -H -R -L -Y -s -r -k -Q") {
		c.Write(c.Tilde(file), c.newKey())
		c.Write(c.Tilde(file)+".pub", word.Unknown)
	}
}

func runSops(c *command) {
	file := c.Operand(len(c.Operands) - 1)
	switch verb := c.Operand(0); {
	case verb == "exec-env" || verb == "exec-file":
		c.inner().Shell(c.Operand(2))
	case verb != "decrypt" && !c.Has("-d"):
		c.writeOutput(c.Value("--output"), word.Unknown)
	case c.Has("-i"):
		c.Edit(file, nil, c.SecretOutput())
	default:
		c.writeOutput(c.Value("--output"), c.SecretOutput())
	}
}

// crypt encrypts or decrypts. Encrypted data shows nothing, but whoever receives it may hold the key.
func (c *command) crypt(data, output string) {
	if c.Has("-d") {
		c.writeOutput(output, c.decoded(c.Data(c.Secrets(data)...)+data, unknownResult))
	} else {
		c.writeOutput(output, c.Veil(data))
	}
}

// decryptedSecret returns a secret if the name of an encrypted file says that it holds one.
func (c *command) decryptedSecret(file string) string {
	name := strings.ToLower(file)
	if c.Has("-d") && slices.ContainsFunc(strings.Fields(".env secret credential password token"), func(w string) bool { return strings.Contains(name, w) }) {
		return c.SecretOutput()
	}
	return ""
}

func runAge(c *command) {
	c.crypt(c.input(c.Operands)+c.decryptedSecret(c.Operand(0)), c.Value("-o"))
}

func runGPG(c *command) {
	output := c.Value("-o")
	switch {
	case c.Has("--export-secret-keys"):
		c.writeOutput(output, c.newKey())
	case c.Has("--delete-secret-keys"):
		c.Affect(capability.InfraDestroy, c.Operand(0), "delete the private key "+c.Operand(0))
	case c.Has("--dearmor"):
		c.writeOutput(output, c.Derive(c.input(c.Operands)))
	case c.Has("-d -e"):
		if file := c.Operand(0); output == "" && file != "" && c.Has("-e") {
			if output = file + ".gpg"; c.Has("-a") {
				output = file + ".asc"
			}
		}
		c.crypt(c.input(c.Operands)+c.decryptedSecret(c.Operand(0)), output)
	default:
		c.writeOutput(output, word.Unknown)
	}
}

func runOpenSSLCipher(c *command) {
	data := c.input(c.Values("-in"))
	encrypts := !word.In(c.sub, "enc base64") || slices.ContainsFunc(c.Flags, func(f args.Flag) bool {
		return word.MatchAny("-aes* -des* -chacha* -bf* -camellia* -k -K -pass", f.Name)
	})
	switch {
	case encrypts:
		c.crypt(data+c.decryptedSecret(c.Value("-in")), c.Value("-out"))
	case c.Has("-d"):
		c.writeOutput(c.Value("-out"), c.decoded(data, decodeBase64))
	default:
		c.writeOutput(c.Value("-out"), c.Derive(data))
	}
}

// convertKey prints a private key in another form, unless it is asked for the public part or for a check.
func convertKey(c *command) {
	if c.Has("-pubout -pubin -nokeys -RSAPublicKey_out") || c.Has("-noout") && !c.Has("-text") {
		printPublicData(c)
		return
	}
	c.writeOutput(c.Value("-out"), c.Derive(c.input(append(c.Values("-inkey"), c.Values("-in")...))))
}

func printPublicData(c *command) { c.writeOutput(c.Value("-out"), word.Unknown) }

func runOpenSSLClient(c *command) { c.talk(cmp.Or(c.Value("-connect"), c.Operand(0), "localhost")) }
