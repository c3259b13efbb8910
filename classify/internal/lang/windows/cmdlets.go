package windows

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
)

// cmdlet is what guard knows of one.
type cmdlet struct {
	name string
	// parameters lists every switch, and those with a value that matter, as [parametersOf] reads them.
	parameters string
	does       func(*use) []value
}

const (
	commonParameters = " force passthru whatif|wi confirm|cf verbose|vb debug|db erroraction|ea= outvariable|ov= ?"
	pathParameter    = "path|literalpath|lp|pspath|filepath@ "
	filterParameters = " filter= include= exclude="
)

// aliases gives each cmdlet that has any before its aliases.
const aliases = "remove-item=ri,rm,del,erase,rd,rmdir get-childitem=gci,ls,dir get-item=gi resolve-path=rvpa " +
	"convert-path=cvpa get-content=gc,cat,type set-content=sc add-content=ac clear-content=clc tee-object=tee " +
	"new-item=ni mkdir=md move-item=mi,mv,move rename-item=rni,ren copy-item=cpi,cp,copy " +
	"set-location=sl,cd,chdir push-location=pushd pop-location=popd get-location=gl,pwd write-output=write,echo " +
	"out-host=oh select-object=select sort-object=sort where-object=where,? foreach-object=foreach,% " +
	"measure-object=measure select-string=sls format-table=ft format-list=fl invoke-expression=iex " +
	"invoke-command=icm start-job=sajb start-process=saps,start invoke-webrequest=iwr,curl,wget " +
	"invoke-restmethod=irm get-process=gps,ps stop-process=spps,kill set-alias=sal new-alias=nal " +
	"set-variable=set,sv new-variable=nv remove-variable=rv clear-variable=clv get-variable=gv " +
	"import-module=ipmo set-itemproperty=sp remove-itemproperty=rp set-item=si export-csv=epcsv " +
	"stop-service=spsv get-command=gcm get-member=gm"

func cmdletBehind(alias string) string {
	for entry := range strings.FieldsSeq(aliases) {
		name, list, _ := strings.Cut(entry, "=")
		if strings.Contains(list, alias) && slices.Contains(strings.Split(list, ","), alias) {
			return name
		}
	}
	return alias
}

// cmdletFor finds a cmdlet by its name or alias in lower case. Some aliases are programs on other systems or in
// newer versions, and then the arguments tell which is meant.
func cmdletFor(name string, arguments []string) cmdlet {
	has := func(patterns string) bool {
		return slices.ContainsFunc(arguments, func(a string) bool {
			return word.MatchAny(patterns, strings.ToLower(a))
		})
	}
	switch {
	case word.In(name, "curl wget") && !has("-uri -outf* -useb* -meth* -body -headers"),
		name == "sc" && has("stop delete start query* config create"),
		word.In(name, "rm cp mv ls cat mkdir tee sort ps") && has("--* -la -al -a -n"),
		name == "kill" && has("-9 -1 -s"):
		return cmdlet{}
	case !strings.Contains(name, "-"):
		name = cmdletBehind(name)
	}
	if known := knownCmdlet(name); known.does != nil || !isCmdletName(name) {
		return known
	}
	return cmdlet{name, "", unknownCmdlet}
}

func knownCmdlet(name string) cmdlet {
	families := [...]func(string) (string, func(*use) []value){itemCmdlet, objectCmdlet, codeCmdlet, systemCmdlet}
	for _, family := range families {
		if parameters, does := family(name); does != nil {
			return cmdlet{name, parameters, does}
		}
	}
	return cmdlet{}
}

// isCmdletName tells Verb-Noun from programs such as docker-compose, by the verbs that no program is known to
// start with.
func isCmdletName(name string) bool {
	const verbs = "get set new remove add clear copy move rename test invoke start stop restart out write read " +
		"select format convertto convertfrom import export measure compare group wait register unregister enable " +
		"disable install uninstall find show resolve join split expand compress connect disconnect publish unblock " +
		"receive"
	verb, noun, _ := strings.Cut(name, "-")
	plain := noun != "" && !strings.ContainsFunc(noun, func(r rune) bool { return !word.Alphanumeric(r) })
	return plain && word.In(verb, verbs)
}

func (p *session) useCmdlet(s *scene.Step, c cmdlet, given call) []value {
	u := &use{Step: s, call: given, session: p, name: c.name}
	u.bound = bind(parametersOf(c.parameters+commonParameters), given.arguments, true)
	rehearses := u.values["whatif"].truth()
	if !u.has("whatif") && !word.MatchAny("get-* *-object *-location *-path invoke-* write-*", c.name) {
		rehearses = p.variable("WhatIfPreference").truth()
	}
	if u.has("?") {
		return nil
	}
	output := p.branch(rehearses, nil, func() value { return p.collect(c.does(u)) })
	if u.has("outvariable") {
		p.assign(strings.TrimPrefix(u.text("outvariable"), "+"), output)
	}
	return emitted(output)
}

// unknownCmdlet may pass on what it is given, and may run its script blocks.
func unknownCmdlet(u *use) []value {
	p, given := u.session, u.words()
	for _, v := range given {
		if v.kind == block {
			u.Incidentally(func() {
				p.eachItem([]value{p.hidden(u.input...)}, "_", func() []value { return p.invoke(v.code, call{}) })
			})
		}
	}
	return []value{p.hidden(append(given, u.input...)...)}
}

// stopsOnError says whether a failure of the cmdlet ends the script.
func (u *use) stopsOnError() truth {
	action := u.session.variable("ErrorActionPreference")
	if u.has("erroraction") {
		action = u.values["erroraction"]
	}
	return u.session.binary("-eq", action, textOf("Stop")).truth()
}
