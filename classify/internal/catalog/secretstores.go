package catalog

import "guard/internal/args"

const vaultFlags = "-address= -agent-address= -namespace= -mount= -field= -format= -versions= -ca-cert= -ca-path= -client-cert= -client-key= " +
	"-output-curl-string -output-policy"

var secretStorePrograms = []program{
	{names: "vault bao", flags: vaultFlags, style: args.Whole, dryRun: "-output-curl-string -output-policy", does: nounVerb{
		groups: "auth", destroys: "secrets|auth|audit disable, operator raft snapshot restore", spares: "read sys/*",
		shows: "kv get, read, unwrap, print token, token create, operator init",
	}},
	{names: "doppler", flags: "--project|-p= --config|-c= --token|-t= --scope=", does: nounVerb{
		groups: "config", shows: "secrets $ !--only-names, secrets get|substitute, secrets download --no-file, configure get token, configs tokens create",
		routes: []program{{names: "run", flags: "--command= --mount= --fallback= --name-transformer=", style: args.Leading, does: wraps{line: "--command"}}},
	}},
	{names: "infisical", flags: "--env|-e= --path= --projectId= --token= --domain=", does: nounVerb{
		shows:  "secrets $, secrets get, export !--output-file|-o, user get token",
		routes: []program{{names: "run", flags: "--command|-c= --tags|-t=", style: args.Leading, does: wraps{line: "--command"}}},
	}},
	{names: "chamber", does: nounVerb{shows: "read, export !--output-file|-o, env, list --expand|-e", routes: []program{
		{names: "exec", does: wraps{dashed: true}},
	}}},
	{names: "akeyless", does: nounVerb{shows: "get-secret-value, get-dynamic-secret-value, get-rotated-secret-value"}},
	{names: "conjur", does: nounVerb{shows: "variable get"}},
	{names: "credstash berglas secrethub safe credhub ksm", does: nounVerb{shows: "get|getall|access|read"}},
	{names: "teller", does: nounVerb{shows: "env|sh|export", routes: []program{{names: "run", does: wraps{}}}}},
	{names: "hcp", does: nounVerb{shows: "auth print-access-token, vault-secrets|vs secrets open"}},
	{names: "esc", does: nounVerb{shows: "open, env open, env get --show-secrets", routes: []program{{names: "run, env run", style: args.Leading, does: wraps{skip: 1}}}}},
}
