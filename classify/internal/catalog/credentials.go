package catalog

import (
	"cmp"
	"guard/classify/internal/args"
	"guard/classify/internal/word"
)

var credentialPrograms = []program{
	{names: "op", flags: "--account= --vault= --format= --fields|--field= -o|--out-file= -i|--in-file= --env-file= --session= --config=", dryRun: "--dry-run", subs: []program{
		{names: "read inject", does: revealsSecret{output: "-o"}},
		{names: "signin", does: revealsSecret{when: "--raw"}},
		{names: "run", style: args.Leading, does: wraps{}},
		{names: "item", subs: []program{
			{names: "get", does: revealsSecret{when: "--reveal --fields --otp --format"}},
			{names: "delete remove rm", does: destroys("delete the item %"), dryRun: "--archive"},
		}},
		{names: "document", subs: []program{{names: "get", does: revealsSecret{output: "-o"}}, {names: "delete remove rm", does: deletesFromVault}}},
		{names: "vault user group", subs: []program{{names: "delete remove rm", does: deletesFromVault}}},
		{names: "connect", subs: []program{{names: "token server", subs: []program{{names: "delete remove rm", does: deletesFromVault}}}}},
	}},
	{names: "pass gopass passage", flags: "-c|--clip|-q|--qrcode", does: fn(showPassword), subs: []program{
		{names: "show cat otp totp grep generate", does: revealsSecret{unless: "-c"}},
		{names: "rm remove delete", does: destroys("delete the password %")},
		{names: "ls list find search init insert add edit mv rename cp copy git sync help version audit"},
	}},
	{names: "bw", flags: "--session= --search= --output=", subs: []program{
		{names: "get", subs: []program{{names: "password item totp notes attachment", does: revealsSecret{output: "--output"}}}},
		{names: "list", subs: []program{{names: "items", does: revealsSecret{}}}},
		{names: "unlock", does: revealsSecret{unless: "--check"}},
		{names: "export", does: revealsSecret{when: "--raw --output", output: "--output"}},
		{names: "delete remove rm", does: deletesFromVault},
	}},
	{names: "bws", flags: "-t|--access-token= -o|--output=", subs: []program{
		{names: "secret", subs: []program{{names: "get list", does: revealsSecret{}}, {names: "delete remove rm", does: deletesFromVault}}},
		{names: "run", style: args.Leading, does: wraps{}},
	}},
	{names: "rbw lpass keepassxc-cli dcli", flags: "-c|--clip|--clipboard", subs: []program{
		{names: "get show code export password read", does: revealsSecret{unless: "-c"}},
		{names: "delete remove rm", does: deletesFromVault},
	}},
	{names: "security", flags: "-s= -a= -l= -k= -t= -o= -P= -D=", subs: []program{
		{names: "find-generic-password find-internet-password", does: revealsSecret{when: "-w -g"}},
		{names: "dump-keychain", does: revealsSecret{when: "-d"}},
		{names: "export", does: revealsSecret{output: "-o"}},
		{names: "delete-keychain", does: destroys("delete the keychain %")},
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

const deletesFromVault destroys = "delete from the vault %"

// showPassword is pass without a subcommand, which lists the store unless it is given a name.
func showPassword(c *command) {
	if len(c.Operands) > 0 {
		revealsSecret{unless: "-c"}.apply(c)
	}
}

func generateSSHKey(c *command) {
	c.Print(word.Unknown)
	file := c.Value("-f")
	if file == "" && c.Fed {
		// Its input accepts the default name, and then agrees to replace the key.
		file = "~/.ssh/id_" + cmp.Or(c.Value("-t"), "ed25519")
	}
	if file != "" && !c.Has("-y -l -e -i -p -c -B -F -H -R -L -Y -s -r -k -Q") {
		c.Write(c.Tilde(file), c.newKey())
		c.Write(c.Tilde(file)+".pub", word.Unknown)
	}
}
