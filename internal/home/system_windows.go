package home

const (
	homeVariable       = "USERPROFILE"
	organisationPolicy = `C:\ProgramData\guard\policy.toml`
)
