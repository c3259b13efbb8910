package mcp

import (
	"slices"
	"strings"

	"guard/classify/internal/scene"
	"guard/classify/internal/word"
	"guard/internal/world"
)

const (
	pathKeys = "path paths filepath filepaths file files filename relativepath absolutepath pathinproject targetfile " +
		"dirpath directorypath folderpath directory dir folder localpath"
	sourceKeys      = "source src sourcepath from oldpath"
	destinationKeys = "destination dest dst destinationpath to newpath target targetpath"
	contentKeys     = "content contents text data filetext"
	// The paths of these servers, and of calls with these arguments, are not this machine's.
	remoteWords = "github gitlab bitbucket gitea forgejo s3 gcs r2 azure aws drive gdrive dropbox box onedrive sharepoint notion " +
		"confluence obsidian vault firebase supabase cloudflare vercel netlify ftp sftp ssh sandbox e2b container kubernetes figma"
	remoteKeys = "owner repo repository bucket bucketname projectid host container pod sandboxid"
	fileWords  = "file directory dir folder path filesystem fs editor commander"
)

// useFiles does what the shell's commands would do to the same paths.
func (c *call) useFiles() bool {
	verb := c.tool.verb()
	if c.about(remoteWords) || c.holds(remoteKeys) || !c.holds(pathKeys+" "+sourceKeys) {
		return false
	}
	if from, to := c.text(sourceKeys+" "+pathKeys), c.text(destinationKeys); word.In(verb, "move rename copy") && c.about(fileWords) {
		transfer := c.Move
		if verb == "copy" {
			transfer = c.Copy
		}
		transfer(c.Tilde(from), c.Tilde(to), scene.Transfer{})
		return true
	}
	used := false
	for _, item := range c.byObject() {
		for _, p := range item.texts(pathKeys) {
			c.Tick()
			used = c.useFile(verb, c.Tilde(strings.TrimPrefix(p, "file://")), item) || used
		}
	}
	return used
}

// useFile takes the arguments that stand beside the path.
func (c *call) useFile(verb, p string, item arguments) bool {
	object := c.tool.object()
	wholeFile := len(object) == 0 || object.has(fileWords)
	deletes := word.In(verb, "delete del remove rm rmdir unlink erase wipe purge destroy")
	switch {
	case deletes && wholeFile:
		c.Delete(p, c.Kind(p) == world.Dir || c.set("recursive") || object.has("directory dir folder"))
	case word.In(verb, "read cat view head tail open get load show"):
		if (wholeFile || object.has("content text")) && !object.has("info metadata stat tree size") {
			c.Print(c.Read(p))
		}
	case verb == "mkdir", verb == "create" && object.has("directory dir folder"):
		c.Mkdir(p)
	case word.In(verb, "write create save put append") && item.holds(contentKeys):
		c.WriteOrAppend(p, item.text(contentKeys), verb == "append" || c.text("mode") == "append" || c.set("append"))
	case word.In(verb, "truncate empty clear") && wholeFile:
		c.Write(p, "")
	case word.In(verb, "write edit replace patch insert update modify") && (c.about(fileWords) || c.Kind(p) == world.File),
		deletes && c.Kind(p) == world.File:
		c.EditPart(p, c.replace)
	default:
		return false
	}
	return true
}

// replace applies the call's pairs of old and new text, if it has such.
func (c *call) replace(text string) (string, bool) {
	olds, news := c.texts("oldtext oldstring oldstr"), c.texts("newtext newstring newstr")
	if len(olds) == 0 || len(olds) != len(news) || slices.Contains(olds, "") {
		return "", false
	}
	count := 1
	if c.set("replaceall") || c.holds("expectedreplacements") {
		count = -1
	}
	for i, old := range olds {
		// Servers also match loosely, so a text that is not found may still be replaced.
		if !strings.Contains(text, old) {
			return "", false
		}
		c.Spend(len(text) + strings.Count(text, old)*len(news[i]))
		text = strings.Replace(text, old, news[i], count)
	}
	return text, true
}
