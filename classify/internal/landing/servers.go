package landing

import (
	"strings"

	"guard/capability"
	"guard/classify/internal/scene"
	"guard/internal/slice"
)

// Server returns a step whose effects land on the database of an MCP server. Where its arguments name no host,
// that is the one with which the project's or the user's settings start the server.
func Server(s *scene.Step, place capability.Landing) *scene.Step {
	tool := Tool{Reach: Configured, Complete: func(c *Call, l *capability.Landing) {
		*l = place
		if _, whole := connection(l.Database); l.Host == "" && !whole {
			l.Host = c.startedWith(place.Service)
		}
		c.connect(l)
		l.Service = place.Service
	}}
	return tool.At(Call{Step: s})
}

// startedWith returns the connection string among the arguments and variables of an MCP server, or "".
func (c *Call) startedWith(name string) string {
	for file := range strings.FieldsSeq(".mcp.json .cursor/mcp.json .vscode/mcp.json .gemini/settings.json ~/.cursor/mcp.json") {
		servers := c.settings(c.nearest(file)).First("mcpServers servers")
		key, found := slice.Find(servers.Keys(), func(key string) bool { return strings.EqualFold(key, name) })
		if !found {
			continue
		}
		server := servers.At(key)
		values := server.At("args").Texts()
		for _, key := range server.At("env").Keys() {
			values = append(values, server.At("env", key).Text())
		}
		for _, value := range values {
			if value = c.interpolate(value, 2); strings.Contains(value, "://") && !strings.HasPrefix(value, "http") {
				return value
			}
		}
	}
	return ""
}

// ClusterServer is Server for a cluster. Without a context, the server may have been started with any,
// so the current one can make a call stricter but never softer.
func ClusterServer(s *scene.Step, service, context, namespace string) *scene.Step {
	tool := Tool{Complete: func(c *Call, l *capability.Landing) {
		l.Context, l.Namespace = context, namespace
		if kubeconfig(c, l); context == "" && !c.LooksLive(*l) {
			*l = capability.Landing{Namespace: namespace}
		}
		l.Service = service
	}}
	return tool.At(Call{Step: s})
}
