//go:build !windows

package home

const (
	homeVariable       = "HOME"
	organisationPolicy = "/etc/guard/policy.toml"
)
