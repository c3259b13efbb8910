package catalog

import (
	"cmp"
	"guard/classify/internal/word"
	"guard/internal/args"
)

var credentialPrograms = []program{
	{names: "op", flags: "--account= --vault= --format= --fields|--field= -o|--out-file= -i|--in-file= --env-file= --session= --config=", dryRun: "--dry-run", subs: []program{
		{names: "read inject", does: revealsSecret{output: "-o"}},
		{names: "signin", does: revealsSecret{when: "--raw"}},
		{names: "run", style: args.Leading, does: wraps{}},
		{names: "item", does: when{
			{"get", revealsSecret{when: "--reveal --fields --otp --format"}},
			{"delete|remove|rm !--archive", destroys("delete the item %")},
		}},
		{names: "document", does: when{{"get", revealsSecret{output: "-o"}}, {"delete|remove|rm", deletesFromVault}}},
		{names: "vault user group", does: when{{"delete|remove|rm", deletesFromVault}}},
		{names: "connect", does: when{{"token|server delete|remove|rm", deletesFromVault}}},
	}},
	{names: "pass gopass passage", flags: "-c|--clip|-q|--qrcode", does: when{
		{"rm|remove|delete", destroys("delete the password %")},
		{"otp insert|add|append|validate|help, ls|list|find|search|init|insert|add|edit|mv|move|rename|cp|copy|git", nil},
		{"sync|help|version|audit|mounts|recipients|config|setup|clone|fsck|templates|history|update|completion|new|create", nil},
		{"*", revealsSecret{unless: "-c"}},
	}},
	{names: "bw", flags: "--session= --search= --output=", does: when{
		{"get password|item|totp|notes|attachment", revealsSecret{output: "--output"}},
		{"list items", revealsSecret{}},
		{"unlock", revealsSecret{unless: "--check"}},
		{"export", revealsSecret{when: "--raw --output", output: "--output"}},
		{"delete|remove|rm", deletesFromVault},
	}},
	{names: "bws", flags: "-t|--access-token= -o|--output=", subs: []program{
		{names: "secret", does: when{{"get|list", revealsSecret{}}, {"delete|remove|rm", deletesFromVault}}},
		{names: "project", does: when{{"delete", deletesFromVault}}},
		{names: "run", style: args.Leading, does: wraps{}},
	}},
	{names: "rbw lpass keepassxc-cli dcli", flags: "-c|--clip|--clipboard", does: when{
		{"get|show|code|export|password|read", revealsSecret{unless: "-c"}},
		{"delete|remove|rm", deletesFromVault},
	}},
	{names: "security", flags: "-s= -a= -l= -k= -t= -o= -P= -D=", does: when{
		{"find-generic-password|find-internet-password", revealsSecret{when: "-w -g"}},
		{"dump-keychain", revealsSecret{when: "-d"}},
		{"export", revealsSecret{output: "-o"}},
		{"delete-keychain", destroys("delete the keychain %")},
		{"delete-generic-password|delete-internet-password|delete-identity", deletesFromKeyring},
	}},
	{names: "secret-tool keyring keyctl", does: when{
		{"lookup|search|get|print|pipe|read", revealsSecret{}}, {"clear|del|revoke|purge", deletesFromKeyring},
	}},
	{names: "systemd-creds", does: when{{"cat, decrypt * $", revealsSecret{}}}},
	{names: "wifi-password rpi-otp-private-key", does: revealsSecret{}},
	{names: "transcrypt", does: when{{"-d|--display", revealsSecret{}}}},
	{names: "melt", does: when{{"restore", nil}, {"", revealsSecret{}}}},
	{names: "ykman", flags: "-d|--device=", does: when{
		{"... reset|delete", destroys("erase credentials from the security key")}, {"oath accounts code", revealsSecret{}},
	}},
	{names: "gpg-card", does: when{{"factory-reset", destroys("erase the keys on the card")}}},
	{names: "keytool", style: args.Whole, flags: "-delete -alias=", does: when{{"-delete", namedBy{"-alias", deletesFromKeyring}}}},
	{names: "pkcs11-tool", does: when{{"--delete-object|-b|--init-token", destroys("erase keys from the token")}}},
	{names: "kwallet-query", flags: "-r|--read-password=", does: revealsSecret{when: "-r"}},
	{names: "docker-credential-* git-credential-*", flags: "--file=", does: when{{"get", revealsSecret{}}}},
	{names: "ssh-keygen", does: fn(generateSSHKey), flags: "-f= -t= -b= -C= -N= -P= -m= -a= -E= -F= -R= -I= -n= -s= -V= -O= -Y= -r="},
	{names: "age-keygen", flags: "-o|--output= -y", does: revealsSecret{key: true, output: "-o", unless: "-y"}},
	{names: "wg", does: when{
		{"genkey|genpsk", revealsSecret{key: true}},
		{"showconf, show ... private-key|preshared-keys|dump", revealsSecret{}},
		{"pubkey", hidesInput{}},
	}},

	{names: "sops", does: when{
		{"exec-env|exec-file", fn(runSecondOperand)},
		{"decrypt -i, -d -i", fn(decryptInPlace)},
		{"decrypt, -d", revealsSecret{output: "--output"}},
		{"", hidesInput{"--output"}},
	}, flags: "-d|--decrypt -e|--encrypt -i|--in-place --output= --extract= --input-type= --output-type= " +
		"--config= -a|--age= -k|--kms= -p|--pgp= --encrypted-regex= --set="},
	{names: "ansible-vault", flags: "--vault-password-file= --vault-id= --output=", does: when{
		{"view", revealsSecret{}},
		{"decrypt", revealsSecret{when: "--output", output: "--output"}},
	}},
	{names: "age rage", flags: "-d|--decrypt -o|--output= -r|--recipient= -R|--recipients-file= -i|--identity=", does: converts{by: cipher, to: "-o"}},
	{names: "gpg gpg2", style: args.Abbreviated, does: when{
		{"--export-secret-keys", revealsSecret{key: true, output: "-o"}},
		{"--delete-secret-keys", destroys("delete the private key %")},
		{"--dearmor", converts{by: garbling, to: "-o"}},
		{"* -e !-o", fn(encryptBeside)},
		{"-d|-e", converts{by: cipher, to: "-o"}},
		{"", hidesInput{"-o"}},
	}, flags: "-d|--decrypt -e|--encrypt|-c|--symmetric -a|--armor -o|--output= -r|--recipient= -u|--local-user|--default-key= --homedir= " +
		"--passphrase= --passphrase-file= --passphrase-fd= --pinentry-mode= --keyserver= --keyring= --cipher-algo= --export " +
		"--export-secret-keys|--export-secret-subkeys --delete-secret-keys|--delete-secret-and-public-keys --dearmor|--enarmor"},
	{names: "openssl", style: args.Whole, flags: "-in= -out= -keyout= -passin= -passout= -pass= -k= -K= -iv= -md= -iter= -inkey= -d|-decrypt", subs: []program{
		{names: "enc base64", does: when{
			{"-aes*|-des*|-chacha*|-bf*|-camellia*|-k|-K|-pass", converts{by: cipher, from: "-in", to: "-out", noOperands: true}},
			{"", converts{by: recodeBase, from: "-in", to: "-out", noOperands: true}},
		}},
		{names: "aes-128-cbc aes-256-cbc aes256 des3 pkeyutl rsautl smime cms",
			does: converts{by: cipher, from: "-in", to: "-out", noOperands: true}},
		{names: "genrsa genpkey gendsa", does: revealsSecret{key: true, output: "-out"}},
		{names: "ecparam", does: revealsSecret{key: true, output: "-out", when: "-genkey"}},
		{names: "req", does: revealsSecret{key: true, output: "-keyout", when: "-keyout"}},
		{names: "rsa ec dsa pkey pkcs8 pkcs12", does: when{
			{"-pubout|-pubin|-nokeys|-RSAPublicKey_out, -noout !-text", hidesInput{"-out"}},
			{"", converts{by: garbling, from: "-in -inkey", to: "-out", noOperands: true}},
		}},
		{names: "s_client", flags: "-connect|-host= -servername= -starttls= -CAfile= -cert= -key= -port=", does: namedBy{"-connect", fn(talkToFirstOperand)}},
		{names: "rand x509 dgst md5 sha1 sha256 sha512 passwd", does: hidesInput{"-out"}},
	}},
}

const (
	deletesFromVault   destroys = "delete from the vault %"
	deletesFromKeyring destroys = "delete from the keyring %"
)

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
