package secret

// These lists are in lower case. Paths match at any depth, so that they hold in every home.
// A file in Windows's AppData counts as if it lay in .config, with "_" for a space.
const (
	stores = ".aws/credentials .kube/config .docker/config.json .config/containers/auth.json .config/helm/registry/config.json " +
		".config/gcloud/application_default_credentials.json .config/gcloud/credentials.db .config/gcloud/access_tokens.db " +
		".azure/accesstokens.json .azure/msal_token_cache.json .azure/msal_token_cache.bin .azure/service_principal_entries.json " +
		".config/gh/hosts.yml .config/hub .config/glab-cli/config.yml .config/git/credentials " +
		".config/github-copilot/hosts.json .config/github-copilot/apps.json " +
		".cargo/credentials .cargo/credentials.toml .gem/credentials .local/share/gem/credentials .config/pypoetry/auth.toml " +
		".composer/auth.json .config/composer/auth.json .config/dart/pub-credentials.json .hex/hex.config .sbt/.credentials .ivy2/.credentials " +
		".terraform.d/credentials.tfrc.json .pulumi/credentials.json .config/doctl/config.yaml .config/hcloud/cli.toml .config/linode-cli " +
		".config/scw/config.yaml .fly/config.yml .config/netlify/config.json .netlify/config.json com.vercel.cli/auth.json .vercel/auth.json " +
		".railway/config.json .wrangler/config/default.toml .cloudflared/cert.pem .config/configstore/firebase-tools.json " +
		".supabase/access-token .config/stripe/config.toml .config/rclone/rclone.conf .mc/config.json .config/argocd/config " +
		".config/sops/age/keys.txt .config/op/config .op/config .doppler/.doppler.yaml .gnupg/secring.gpg " +
		".cache/huggingface/token .cache/huggingface/stored_tokens .huggingface/token .kaggle/kaggle.json " +
		".claude/.credentials.json .codex/auth.json .gemini/oauth_creds.json .local/share/opencode/auth.json " +
		".qwen/oauth_creds.json .pi/agent/auth.json .cline/data/settings/providers.json .cline/data/secrets.json " +
		".config/terraform.d/credentials.tfrc.json .config/github_cli/hosts.yml"
	// Every file below one of these folders is a store.
	storeTrees = "/.aws/sso/cache/ /.aws/cli/cache/ /.config/gcloud/legacy_credentials/ /.gnupg/private-keys-v1.d/ " +
		"/.password-store/ /.local/share/keyrings/ /.local/share/kwalletd/ /library/keychains/ /.ethereum/keystore/ " +
		"/.config/microsoft/credentials/ /.config/microsoft/protect/ /.config/microsoft/vault/ /.config/microsoft/crypto/ " +
		"/.config/gnupg/private-keys-v1.d/"
	storeFolders = ".ssh .aws .gnupg .kube .docker .azure .config/gcloud .config/gh .password-store library/keychains run/secrets"
	systemStores = "/etc/shadow /etc/shadow- /etc/gshadow /etc/master.passwd /etc/ssh/ssh_host_*_key /etc/ssl/private/* /etc/krb5.keytab " +
		"/etc/kubernetes/*.conf /etc/rancher/k3s/k3s.yaml /etc/wireguard/*.conf /etc/mysql/debian.cnf /run/secrets/* /var/run/secrets/* " +
		"/windows/system32/config/sam /windows/system32/config/security /windows/ntds/ntds.dit /programdata/ssh/ssh_host_*_key"
	// Chromium and its kin keep these in a folder of each profile, and Firefox the last two.
	browserStores = "login_data cookies local_state logins.json cookies.sqlite"
	storeNames    = "id_rsa* id_dsa* id_ecdsa* id_ed25519* .netrc _netrc .git-credentials .pgpass pgpass.conf .mylogin.cnf .vault-token " +
		"master.key key4.db *.p12 *.pfx *.ppk *.kdbx *.keytab *.keychain-db"
	openInSSH = "config config.* config_* *.conf known_hosts* authorized_keys* allowed_signers rc *.sock *.md cm-* control* sockets agent"

	loginNames    = ".npmrc .pypirc .my.cnf .s3cfg .boto .terraformrc .databrickscfg .sentryclirc .dockercfg .authinfo"
	profileNames  = ".bashrc .bash_profile .profile .zshrc .zshenv .zprofile .zshrc.local"
	settingsPaths = ".m2/settings.xml .gradle/gradle.properties .bundle/config .nuget/nuget/nuget.config .dbt/profiles.yml " +
		".snowflake/connections.toml .config/ngrok/ngrok.yml .config/nuget/nuget.config"

	envNames      = ".env .env.* .env-* .env_* *.env .dev.vars .dev.vars.* .envrc .envrc.* .flaskenv .secrets .secret"
	settingsNames = loginNames + " .yarnrc.yml .htpasswd credentials kubeconfig kubeconfig.* *.kubeconfig token.json key.json " +
		"*-key.json *_key.json local.settings.json key.properties keystore.properties *.tfvars *.tfvars.json *.tfstate *.tfstate.backup"
	// A file with one of these extensions holds settings if its name has one of the words.
	settingsExtensions = ".json .yml .yaml .toml .ini .properties .conf .cfg"
	settingsWords      = "secret credential service-account service_account serviceaccount adminsdk"
	// These words, or a folder of settings, only say that it may.
	configWords = "settings config application database local auth env mcp"
	// Files here speak of passwords and tokens without holding real ones.
	proseFolders = "/locales/ /locale/ /i18n/ /translations/ /workflows/ /testdata/ /fixtures/"
	keyNames     = "*.pem *.key *.p8 *.asc *.priv *_key *-key *_rsa *_ed25519 *_ecdsa"

	sourceExtensions = ".go .rs .py .pyc .js .jsx .mjs .cjs .ts .tsx .rb .java .kt .swift .c .h .cc .cpp .cs .php .md .mdx .html .css .vue .svelte"
	shareableWords   = "example examples sample template tmpl tpl dist defaults schema pub enc encrypted sealed"
	shareableNames   = "*.j2 *.age .env.vault ca.crt namespace *truststore.p12"
)
