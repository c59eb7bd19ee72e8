package toolchain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/morphc/morphc/driver/internal/outfile"
)

const (
	// An entry's time of change is renewed when it is used, but at most this often.
	touchEvery = 24 * time.Hour
	// What was not used for this long is deleted, along with what killed builds left.
	keepFor = 30 * 24 * time.Hour
)

// cache is a folder of files named by a digest of all that they depend on. A file
// appears under its name only when whole, so concurrent and killed builds do no harm.
type cache struct{ folder string }

func openCache(folder string) (*cache, error) {
	if folder == "" {
		users, err := os.UserCacheDir()
		if err != nil {
			return nil, err
		}
		folder = filepath.Join(users, "morphc")
	}
	folder, err := filepath.Abs(folder)
	if err == nil {
		err = os.MkdirAll(folder, 0o777)
	}
	if err == nil {
		err = checkWritable(folder)
	}
	return &cache{folder}, err
}

// digest names a list of texts. Their lengths go in too, so that no two lists run together.
func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// has reports whether an entry is there, and notes that it is in use.
// An empty file is what a crash of the machine may leave.
func (c *cache) has(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.Size() == 0 {
		return false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > touchEvery {
		_ = os.Chtimes(path, now, now) // at worst it is made again later
	}
	return true
}

// obtain returns the path of an entry, which produce writes if it is not there.
// Builds that want the same entry wait for the one that makes it.
func (c *cache) obtain(ctx context.Context, name string, produce func(path string) error) (string, error) {
	path := filepath.Join(c.folder, name)
	if c.has(path) {
		return path, nil
	}
	unlock, err := lock(ctx, path+".lock")
	if err != nil {
		return "", err
	}
	defer unlock()
	if c.has(path) {
		return path, nil
	}
	c.trim()
	return path, outfile.Make(path, produce)
}

// remember returns the text of an entry, which ask gives if it is not there.
func (c *cache) remember(name string, ask func() ([]byte, error)) ([]byte, error) {
	path := filepath.Join(c.folder, name)
	if c.has(path) {
		return os.ReadFile(path)
	}
	text, err := ask()
	if err != nil {
		return nil, err
	}
	return text, outfile.Write(path, text)
}

// ownFile matches what this package puts in the cache. The user may have chosen a folder with other files.
var ownFile = regexp.MustCompile(`^([0-9a-f]{32}\.(o|o\.lock|version)|` + regexp.QuoteMeta(outfile.DraftPrefix) + `\d+)$`)

// trim deletes what is long unused. What it cannot delete only takes up room.
func (c *cache) trim() {
	entries, _ := os.ReadDir(c.folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepFor && ownFile.MatchString(entry.Name()) {
			_ = os.RemoveAll(filepath.Join(c.folder, entry.Name()))
		}
	}
}
