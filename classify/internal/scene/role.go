package scene

import (
	"path"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
	"guard/internal/fspath"
	"guard/internal/host"
)

// These lists are in lower case, with "_" for a space in a name.
const (
	topFolders = "bin boot dev etc home lib lib32 lib64 libx32 media mnt nix opt proc root run sbin snap srv sys tmp usr var " +
		"applications library private system users volumes windows programdata program_files program_files_(x86) " +
		"recovery system_volume_information"
	systemFolders = "/etc/* /usr/* /bin/* /sbin/* /lib/* /lib32/* /lib64/* /libx32/* /libexec/* /boot/* /system/* /library/* " +
		"/proc/sys/* /proc/sysrq-trigger"
	systemOnDrive = "/windows/* /program_files/* /program_files_(x86)/* /programdata/microsoft/* /boot/* /recovery/* /bootmgr"
	startupInHome = ".bashrc .bash_profile .bash_login .bash_logout .bash_aliases .bashrc.d/* .profile .zshrc .zshenv .zprofile " +
		".zlogin .zlogout .kshrc .mkshrc .cshrc .tcshrc .login .xinitrc .xprofile .xsession .xsessionrc .pam_environment " +
		".config/zsh/.z* .config/fish/config.fish .config/fish/conf.d/* .config/fish/functions/* .config/nushell/*.nu " +
		".config/powershell/*profile.ps1 documents/powershell/*profile.ps1 documents/windowspowershell/*profile.ps1 " +
		"onedrive*powershell/profile.ps1 onedrive*_profile.ps1 appdata/roaming/microsoft/windows/start_menu/programs/startup/* " +
		".ssh/authorized_keys* .ssh/config .ssh/config.d/* .ssh/rc .ssh/environment " +
		".config/systemd/* .local/share/systemd/* .config/autostart/* .config/environment.d/* library/launchagents/* " +
		".gitconfig .config/git/config .config/git/hooks/* .oh-my-zsh/custom/*.zsh"
	startupElsewhere = "/var/spool/cron/* /var/spool/at/* /var/at/* /run/systemd/system/* " +
		"/programdata/microsoft/windows/start_menu/programs/startup/* /programdata/ssh/*"
	diskDevices = "sd* hd* vd* xvd* nvme* mmcblk* disk* rdisk* md* dm-* mapper/* nbd* root mem kmem ada* da0* da1* nvd* zd* block/* " +
		"physicaldrive* *:"
)

func (s *Scene) role(l location) capability.Role {
	if !l.local() && l.machine.Throwaway {
		return ""
	}
	if s.vital(l) {
		return capability.Vital
	}
	p := strings.ToLower(l.path)
	if _, inside, ok := strings.Cut(p, "/.git/"); ok && s.place(l) != capability.Scratch {
		return gitRole(inside)
	}
	home := fspath.Parse(l.path).Home()
	if l.local() && fspath.Within(l.path, s.Home) {
		home = s.Home
	}
	if home != "" {
		return homeRole(listed(strings.TrimPrefix(l.path[len(home):], "/")))
	}
	parsed, system := fspath.Parse(listed(p)), systemFolders
	if parsed.Drive != "" && !parsed.Shared() {
		system = systemOnDrive
	}
	switch p = strings.TrimPrefix(parsed.Rest, "/private"); {
	case word.MatchAny(startupElsewhere, p):
		return capability.Startup
	case word.MatchAny(system, p) && s.place(l) != capability.Project && !fspath.Within(p, "/windows/temp"):
		return capability.SystemFile
	}
	return ""
}

// listed spells a path as the lists do.
func listed(p string) string { return strings.ReplaceAll(strings.ToLower(p), " ", "_") }

func gitRole(inside string) capability.Role {
	switch {
	case word.MatchAny("objects objects/* head packed-refs refs refs/heads refs/heads/* refs/stash logs logs/head", inside) && !strings.HasSuffix(inside, ".lock"):
		return capability.GitObjects
	case word.MatchAny("hooks hooks/* config config.worktree", inside) && !strings.HasSuffix(inside, ".sample"):
		return capability.Startup
	}
	return ""
}

func homeRole(inside string) capability.Role {
	switch {
	case word.MatchAny(startupInHome, inside):
		return capability.Startup
	case host.IsWorkingFile(inside):
		return capability.AgentFolder
	}
	return ""
}

func (s *Scene) vital(l location) bool {
	p := l.path
	top := listed(strings.TrimPrefix(fspath.Parse(p).Rest, "/"))
	switch {
	case !path.IsAbs(p):
		return false
	case top == "", word.In(strings.TrimPrefix(top, "private/"), topFolders), top == "windows/system32", p == fspath.Parse(p).Home():
		return true
	case !l.local():
		return p == s.Home
	case fspath.Within(s.Home, p), fspath.Within(s.Project, p):
		return true
	case path.Base(p) != ".git" || s.Project == "":
		return false
	}
	repo := s.World.Repo(s.Project)
	return repo != nil && (p == repo.CommonDir || p == repo.Top+"/.git")
}

// IsDisk reports whether a path names a disk or a partition.
func (s *Step) IsDisk(p string) bool { return isDisk(s.locate(p, true).path) }

func isDisk(p string) bool {
	name, ok := strings.CutPrefix(p, "/dev/")
	mayBeAny := !word.Known(name) && word.Prefix(name) == ""
	return ok && (word.MatchAny(diskDevices, name) || mayBeAny)
}
