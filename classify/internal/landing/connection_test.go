package landing

import (
	"strings"
	"testing"

	"guard/classify/internal/tree"
)

func TestConnection(t *testing.T) {
	for text, want := range map[string]string{
		"postgres://app:pw@DB.example.com:5432/shop?sslmode=require": "host db.example.com, port 5432, database shop",
		"postgres://app:p@ss/w?rd@db/shop":                           "host db, database shop",
		"postgres://app:a?b=c@db/shop":                               "host db, database shop",
		"postgres://db/shop?password=a@b":                            "host db, database shop",
		"postgres:///shop?host=/cloudsql/acme:eu:main":               "host acme:eu:main, database shop",
		"mongodb://app:pw@a:1,b:2/shop?replicaSet=r":                 "host a, port 1, database shop",
		"jdbc:sqlserver://db:1433;databaseName=shop;password=a@b":    "host db, port 1433, database shop",
		"mysql://[::1]:3306/shop":                                    "host ::1, port 3306, database shop",
		"app:pw@tcp(db:3306)/shop?parseTime=true":                    "host db, port 3306, database shop",
		"app/pw@//db:1521/shop":                                      "host db, port 1521, database shop",
		"host=db password=a@b dbname='shop'":                         "host db, database shop",
		`Server=tcp:db\one,1433;Initial Catalog=shop;Password=pw`:    "host db, port 1433, database shop",
		"mysql:host=db;dbname=shop":                                  "host db, database shop",
		"sqlite:///./data/app.db?mode=rw":                            "in data/app.db",
		"shop":                                                       "",
		"app/pw":                                                     "",
	} {
		if got, _ := connection(text); got.String() != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzNoPartOfAPasswordIsNamed(f *testing.F) {
	for _, seed := range []string{"", "@", "/", "?a=", "#", ";host=", ":1/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, middle string) {
		tree.Settings(middle)
		connection(middle)
		// With all three of these, a password reads as a whole URL with options.
		if strings.ContainsAny(middle, "?;") && strings.Contains(middle, "=") && strings.Contains(middle, "@") {
			return
		}
		if got, _ := connection("postgres://app:hush" + middle + "hush@db/shop"); got.String() != "host db, database shop" {
			t.Errorf("got %q", got)
		}
	})
}
