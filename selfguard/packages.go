package selfguard

import (
	"path"
	"slices"
	"strings"

	"guard/capability"
	"guard/internal/names"
)

// removals gives the words with which a system's package manager removes a package, and those with
// which it only pretends to. In the registries of languages, "guard" without a scope is another project.
func removals(program string) (removing, pretending string) {
	switch program {
	case "apt", "apt-get", "aptitude", "nala":
		return "remove purge autoremove autopurge", "-s --simulate --dry-run"
	case "dpkg":
		return "-r -P --remove --purge", "--dry-run --no-act"
	case "dnf", "yum", "microdnf", "zypper":
		return "remove rm erase autoremove", "--assumeno --dry-run"
	case "rpm":
		return "-e --erase", "--test"
	case "pacman", "yay", "paru":
		return "-R --remove", "--print"
	case "apk":
		return "del", "-s --simulate"
	case "npm":
		return "uninstall remove rm r un unlink", "--dry-run"
	case "nix-env":
		return "-e --uninstall", "--dry-run"
	case "brew", "port", "nix", "snap", "mise", "asdf", "scoop", "choco", "winget":
		return "uninstall remove rm unlink unuse deactivate", "--dry-run"
	}
	return "", ""
}

func uninstallsGuard(run *capability.Run) bool {
	removing, pretending := removals(run.Program)
	if removing == "" || !slices.ContainsFunc(run.Args, namesGuard) {
		return false
	}
	parsed := run.Parsed()
	if run.Program == "npm" && (!parsed.Has("-g --global") || !slices.ContainsFunc(run.Args, namesScopedGuard)) {
		return false
	}
	removes := parsed.Has(removing) || slices.ContainsFunc(parsed.Operands, func(w string) bool { return names.In(w, removing) })
	return removes && !parsed.Has(pretending+" --help")
}

// namesGuard passes over a tap before the name, and a version or an architecture after it.
func namesGuard(operand string) bool {
	name := path.Base(operand)
	if end := strings.IndexAny(name, "@:=.*"); end >= 0 {
		name = name[:end]
	}
	return name == "guard"
}

func namesScopedGuard(operand string) bool {
	return strings.HasPrefix(operand, "@") && namesGuard(operand)
}
