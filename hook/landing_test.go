package hook_test

import (
	"strings"
	"testing"

	"guard/capability"
)

func TestAStopNamesThePlaceWithoutItsCredentials(t *testing.T) {
	const password = "s3cr3t/Pw9@x"
	d := newDesk(t)
	d.write("project/.env", "DATABASE_URL=postgres://app:"+password+"@db.example.com/shop\n")
	t.Setenv("CACHE_URL", "redis://:"+password+"@cache.example.com")
	t.Setenv("API_TOKEN", "s3cr3t")
	for command, place := range map[string]string{
		"npx prisma migrate reset -f":                            "(host db.example.com, database shop).",
		`redis-cli -u "$CACHE_URL" FLUSHALL`:                     "(host cache.example.com).",
		`psql "$ELSEWHERE" -c 'DROP TABLE a'`:                    "(host $ELSEWHERE).",
		`dropdb -h "$API_TOKEN" shop`:                            "(host $API_TOKEN).",
		"psql -c 'DROP TABLE a'":                                 "drop the table a.",
		"cd .. && alembic downgrade shop@base":                   "dropping the tables.",
		"kubectl delete ns web":                                  "delete ns web.",
		"ssh staging kubectl --context a -n b delete deploy web": "on staging (context a, namespace b).",
	} {
		stop := d.shell("claude", "s", command)
		if d.expect(stop, capability.Ask, place); strings.Contains(stop.reason, "s3cr3t") || strings.Contains(stop.reason, "Pw9") {
			t.Errorf("the reason holds a secret: %s", stop.reason)
		}
	}
}

func TestTheHooksEnvironmentSaysWhereACallLands(t *testing.T) {
	d := newDesk(t)
	d.expect(d.shell("claude", "s", "pytest; dropdb shop_test"), capability.Allow)
	t.Setenv("PGHOST", "prod-db.example.com")
	d.expect(d.shell("claude", "s", "pytest"), capability.Ask, "host prod-db.example.com")
	d.expect(d.shell("claude", "s", "dropdb shop_test"), capability.Ask, "host prod-db.example.com")
	d.expect(d.shell("claude", "s", "unset PGHOST; pytest; PGHOST=localhost dropdb shop_test"), capability.Allow)
}
