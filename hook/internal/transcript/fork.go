package transcript

import (
	"hash/maphash"
	"sync"
)

// origins remembers in which agent session each call was first met. A fork begins with a copy of its
// source's calls, under another session's ID. Only hashes are kept, since a history holds millions.
type origins struct {
	mu       sync.Mutex
	sessions map[uint64]uint64
}

// copied reports whether another session has the call that these IDs name.
func (o *origins) copied(session, scope, call string) bool {
	if scope == "" || call == "" {
		return false
	}
	key, own := maphash.String(seed(), scope+"\n"+call), maphash.String(seed(), session)
	o.mu.Lock()
	defer o.mu.Unlock()
	if first, met := o.sessions[key]; met {
		return first != own
	}
	if o.sessions == nil {
		o.sessions = map[uint64]uint64{}
	}
	o.sessions[key] = own
	return false
}

var seed = sync.OnceValue(maphash.MakeSeed)
