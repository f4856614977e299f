package matcher

import (
	"context"
	"slices"
	"sync"

	"github.com/shakehall/shakehall/internal/redisstore"
)

// maxCachedPages bounds a pageCache to some 40 MB.
const maxCachedPages = 250_000

// pageCache holds the partners in the pages of history that this node has read. A page
// does not change within an epoch, so passes read it once instead of in every window.
type pageCache struct {
	mu    sync.Mutex
	epoch int64
	// partners has sorted serials by the guest's serial, and pages counts the pages in it.
	partners map[int64][]int64
	pages    int
}

// fill sets the earlier partners of some guests, and reads the pages that it lacks.
func (c *pageCache) fill(ctx context.Context, loaded redisstore.LoadedKeyspace, guests []*waiter) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.partners == nil || c.epoch != loaded.Epoch {
		c.epoch, c.partners, c.pages = loaded.Epoch, map[int64][]int64{}, 0
	}

	var behind []*waiter
	var names []string
	for _, w := range guests {
		if w.fullPages() == 0 {
			continue
		}
		if w.earlier = c.partners[w.serial]; len(w.earlier) < w.fullPages()*perPage {
			behind, names = append(behind, w), appendPageNames(names, w, len(w.earlier)/perPage)
		}
	}
	pages, err := readPages(ctx, loaded.Keyspace, names)
	if err != nil {
		return err
	}
	for _, w := range behind {
		lacking := w.fullPages() - len(w.earlier)/perPage
		// Another pass may still be using the old slice.
		partners := append(make([]int64, 0, w.fullPages()*perPage), w.earlier...)
		for _, page := range pages[:lacking] {
			if partners, err = appendPartners(partners, page); err != nil {
				return err
			}
		}
		slices.Sort(partners)
		w.earlier, pages = partners, pages[lacking:]
		c.put(w.serial, partners)
	}
	return nil
}

// put makes room by dropping guests at random. Unlike dropping the oldest, that still
// saves reads when the same crowd, too large for the cache, plays in every window.
func (c *pageCache) put(guest int64, partners []int64) {
	c.pages += (len(partners) - len(c.partners[guest])) / perPage
	c.partners[guest] = partners
	for other, theirs := range c.partners {
		if c.pages <= maxCachedPages {
			return
		}
		c.pages -= len(theirs) / perPage
		delete(c.partners, other)
	}
}

func (c *pageCache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.partners = nil
}
