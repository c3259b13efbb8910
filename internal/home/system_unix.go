//go:build !windows

package home

const (
	// Variable names the user's home.
	Variable           = "HOME"
	organisationPolicy = "/etc/guard/policy.toml"
)
