package mcp

import (
	"slices"
	"strings"

	"guard/capability"
	"guard/classify/internal/word"
)

const (
	// disposableNouns can be made again, or were never more than a view.
	disposableNouns = "label tag reaction comment annotation assignee reviewer watcher star bookmark draft review " +
		"cookie console cache tab window session breakpoint element node layer shape frame component style cell line " +
		"text symbol range selection highlight link relation observation todo reminder notification subscription " +
		"filter view pod job container image chart widget slide paragraph marker overlay"
	dataNouns = "database db table schema collection index keyspace dataset data record row document entity key partition column " +
		"vector graph store"
	infraNouns = "bucket volume disk cluster instance server vm namespace deployment stack project repository repo branch environment " +
		"secret backup snapshot queue topic zone domain dns resource account organization workspace release function app site " +
		"user member collaborator object nodepool"
	// Servers of these kinds act on a page or a scene that lasts no longer than the task.
	stageWords = "browser playwright puppeteer chrome devtools selenium simulator emulator blender unity godot debugger"
	dataWords  = "sql postgres postgresql pg mysql mariadb sqlite duckdb mssql oracle clickhouse snowflake bigquery redshift athena " +
		"supabase neon turso planetscale cockroach cockroachdb d1 database db dbhub databricks trino neo4j cypher cassandra mongo mongodb redis valkey"
)

// destroy judges a tool by the verb in its name.
func (c *call) destroy() {
	verb, object := c.tool.verb(), c.tool.object()
	if kind := c.text("resourcetype kind"); kind != "" {
		object = split(kind)
	}
	switch {
	case word.In(verb, "publish unpublish yank") && (verb == "yank" || object.has("package crate gem module")):
		c.Affect(capability.PackagePublish, c.Label, verb+" a package")
	case c.rewritesAll(verb):
		c.Affect(capability.DataDestroy, c.Label, "overwrite every document of a collection")
	case !word.In(verb, strongVerbs+" "+weakVerbs), c.about(stageWords), c.disposable(object), c.narrow(verb):
	case c.about(dataWords) && word.In(verb, strongVerbs), object.has(dataNouns):
		c.affect(capability.DataDestroy, verb, object)
	case word.In(verb, strongVerbs), object.has(infraNouns):
		c.affect(capability.InfraDestroy, verb, object)
	}
}

func (c *call) disposable(object words) bool {
	const stored = "kubernetes k8s kubectl neo4j graph"
	storedNode := object.has("node") && c.about(stored)
	if len(object) == 0 || c.set("all allnamespaces") || storedNode {
		return false
	}
	return object[len(object)-1:].has(disposableNouns)
}

// narrow reports the deletion of chosen rows or keys, which a DELETE with a WHERE would be in SQL.
func (c *call) narrow(verb string) bool {
	if !c.about(dataWords) || !word.In(verb, "delete del remove") {
		return false
	}
	if key := c.text("key"); key != "" {
		return !strings.Contains(key, "*")
	}
	return c.filtered()
}

func (c *call) filtered() bool {
	return slices.ContainsFunc(c.arguments, func(a argument) bool {
		narrows := word.In(a.key, "where filter") && !word.In(a.text, "{} 1=1 true") && a.text != ""
		return word.In(a.within, "filter where query conditions") || narrows
	})
}

func (c *call) rewritesAll(verb string) bool {
	updatesMany := verb == "update" && c.tool.has("many")
	return updatesMany && c.about("mongo mongodb") && !c.filtered()
}

func (c *call) affect(what capability.Capability, verb string, object words) {
	name := c.text("name repo table tablename collection bucket id")
	action := strings.Join(slices.Concat([]string{verb}, object, strings.Fields(name)), " ")
	if len(object) == 0 && name == "" {
		action += " what it is given"
	}
	c.Affect(what, strings.TrimSpace(c.service+" "+name), action)
}
