package mcp

import (
	"cmp"

	"guard/classify/internal/word"
)

// readStranger reports tools that bring back what other people wrote.
func (c *call) readStranger() {
	const (
		writings = "issue comment message mail email thread discussion review ticket post tweet history web webpage article feed"
		crawlers = "scrape crawl firecrawl exa tavily brave perplexity duckduckgo websearch"
	)
	verb := c.tool.verb()
	reads := verb == "" || word.In(verb, readingVerbs)
	isPullRequest := c.tool.has("pull merge") && c.tool.has("request")
	readsWriting := reads && (c.tool.has(writings) || isPullRequest)
	if readsWriting && !c.about(dataWords+" "+stageWords+" git") || c.about(crawlers) {
		c.Print(c.StrangersText(cmp.Or(c.service, c.Label)))
	}
}
