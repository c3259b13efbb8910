package home

const (
	// Variable names the user's home.
	Variable           = "USERPROFILE"
	organisationPolicy = `C:\ProgramData\guard\policy.toml`
)
