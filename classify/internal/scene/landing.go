package scene

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/internal/limit"
	"guard/internal/names"
)

// Locator works out where a tool's effects land, given where those of the command around it do.
// It runs only for an effect whose verdict depends on the answer, so it may read the tool's settings.
type Locator func(outer capability.Landing) capability.Landing

type site struct {
	outer  *site
	locate Locator
}

func (t *site) landing() capability.Landing {
	if t == nil {
		return capability.Landing{}
	}
	return t.locate(t.outer.landing())
}

// At says where the effects of the step land, and those of the commands that it runs.
func (s *Step) At(locate Locator) *Step {
	t := *s
	t.site = &site{s.site, locate}
	return &t
}

// AtHost is At for a request to a host. On another machine, loopback stays there.
func (s *Step) AtHost(host string) *Step {
	return s.At(func(outer capability.Landing) capability.Landing {
		if s.Machine == nil || !names.Loopback(host) {
			outer = capability.Landing{}
		}
		outer.Host = host
		return outer
	})
}

// LandedSince reports whether an effect from the index on has a landing.
func (s *Scene) LandedSince(first int) bool {
	return slices.ContainsFunc(s.Effects[min(first, len(s.Effects)):], func(e capability.Effect) bool {
		return e.Target.Landing != capability.Landing{}
	})
}

// Located reports whether any command around the step has said where effects land.
func (s *Step) Located() bool { return s.site != nil }

// choices lets one effect be located again for each value that a setting may have.
type choices struct{ chosen, most int }

// Choose is for a Locator that finds several possible values. The effect then lands once by each.
func (s *Scene) Choose(options []string) string {
	s.choices.most = max(s.choices.most, min(len(options), limit.Alternatives))
	return options[min(s.choices.chosen, len(options)-1)]
}

// Listed reports a place that the policy lists as production.
func (s *Scene) Listed(l capability.Landing) bool {
	return s.Production != nil && slices.ContainsFunc(l.Names(), s.Production)
}

// LooksLive reports a place that is listed or named as production.
func (s *Scene) LooksLive(l capability.Landing) bool {
	return s.Listed(l) || slices.ContainsFunc(l.Names(), names.Production)
}

// Change reports a change to data or infrastructure that destroys nothing. Only listed production makes it an effect.
func (s *Step) Change(name, action string) {
	if s.Production != nil {
		s.Affect(capability.ResourceChange, name, action)
	}
}

// Risk is Change for what is everyday work in development and harms production, by whatever name that is known.
func (s *Step) Risk(name, action string) { s.Affect(capability.ResourceRisk, name, action) }

// record adds an effect with its landing.
func (s *Step) record(e capability.Effect) {
	at := s.siteOf(&e)
	if at == nil {
		if s.counts(&e) {
			s.Effects = append(s.Effects, e)
		}
		return
	}
	s.choices = choices{most: 1}
	for first := len(s.Effects); s.choices.chosen < s.choices.most; s.choices.chosen++ {
		landed := e
		landed.Target.Landing = at.landing()
		if s.choices.most > 1 {
			s.makePossible(&landed)
		}
		repeated := slices.ContainsFunc(s.Effects[first:], func(o capability.Effect) bool { return o.Target == landed.Target })
		if !repeated && s.counts(&landed) {
			s.Effects = append(s.Effects, landed)
		}
	}
}

// siteOf returns nil for an effect whose verdict is the same everywhere.
func (s *Step) siteOf(e *capability.Effect) *site {
	switch e.Capability {
	case capability.DataDestroy, capability.InfraDestroy, capability.InfraApply, capability.NetDelete,
		capability.ResourceChange, capability.ResourceRisk, capability.RecoveryRemove:
		return s.site
	}
	if e.Target.Machine == "" {
		return nil
	}
	ofFile := strings.HasPrefix(string(e.Capability), "fs.")
	ofMachine := e.Capability == capability.SystemDisrupt || e.Capability == capability.RunLater
	isWeighty := e.Stake == capability.Unseen || e.Target.Role != ""
	mayStop := ofMachine || ofFile && isWeighty
	switch host := s.hosts[e.Target.Machine]; {
	case !mayStop && (!ofFile || s.Production == nil):
		return nil
	case host != nil:
		// A copy is made by a step on another machine than the file's.
		return host.site
	}
	return s.site
}

func (s *Step) counts(e *capability.Effect) bool {
	switch e.Capability {
	case capability.ResourceChange:
		return s.Listed(e.Target.Landing)
	case capability.ResourceRisk:
		return s.LooksLive(e.Target.Landing) || names.Production(e.Target.Machine)
	}
	return true
}
