//go:build wine

// Relay is git.exe in the suite under wine. It has the suite run the machine's own git, through files beside itself,
// since wine gives a Linux program no pipes.
package main

import (
	"crypto/rand"
	"encoding/json"
	"io"
	"log"
	"os"
	"path/filepath"
	"time"
)

func main() {
	self, _ := os.Executable()
	dir, _ := os.Getwd()
	input, _ := io.ReadAll(os.Stdin)
	name := filepath.Join(filepath.Dir(self), rand.Text())
	request, _ := json.Marshal(map[string]any{"Dir": dir, "Args": os.Args[1:], "Env": os.Environ(), "Input": input})
	if os.WriteFile(name, request, 0o600) != nil || os.Rename(name, name+".request") != nil {
		log.Fatal("cannot write ", name)
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		var answer struct {
			Output []byte
			Code   int
		}
		if text, err := os.ReadFile(name + ".answer"); err == nil && json.Unmarshal(text, &answer) == nil {
			_ = os.Remove(name + ".answer")
			_, _ = os.Stdout.Write(answer.Output)
			os.Exit(answer.Code)
		}
	}
	log.Fatal("no answer")
}
