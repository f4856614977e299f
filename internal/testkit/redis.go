package testkit

import (
	"crypto/tls"
	"net"
	"os/exec"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/stretchr/testify/assert"
)

// Tests stop servers on purpose, and the client would print every failure.
func init() { logging.Disable() }

// Redis starts a redis-server of the test's own, and returns its URL.
func Redis(t testing.TB) string {
	t.Helper()
	return "redis://" + StartRedis(t, RedisConfig{}).Address
}

// OnBothEngines runs a test on the embedded engine, whose URL is empty, and on Redis.
func OnBothEngines(t *testing.T, test func(t *testing.T, redisURL string)) {
	t.Helper()
	t.Run("embedded", func(t *testing.T) { t.Parallel(); test(t, "") })
	t.Run("redis", func(t *testing.T) { t.Parallel(); test(t, Redis(t)) })
}

// RedisConfig describes a redis-server.
type RedisConfig struct {
	Password string
	// TLS, if set, is the only way in, also for replicas and a Cluster's bus.
	TLS *Certificate
	// Lines are the content of its configuration file, and Flags come after it.
	Lines string
	Flags []string
}

// RedisServer is a redis-server that a test has started.
type RedisServer struct {
	*Process
	Address, Port string
	Admin         *redis.Client

	t    testing.TB
	args []string
}

// StartRedis starts a server that keeps nothing on disk.
func StartRedis(t testing.TB, config RedisConfig) *RedisServer {
	t.Helper()
	s := &RedisServer{t: t, Port: FreePort(t)}
	s.Address = net.JoinHostPort("127.0.0.1", s.Port)
	options := &redis.Options{Addr: s.Address, Password: config.Password, Protocol: 2, DialerRetries: 1}

	lines := "bind 127.0.0.1\ndir " + t.TempDir() + "\n"
	if config.Password != "" {
		lines += "requirepass " + config.Password + "\n"
	}
	if c := config.TLS; c != nil {
		lines += "port 0\ntls-port " + s.Port + "\ntls-auth-clients no\ntls-replication yes\ntls-cluster yes\n" +
			"tls-cert-file " + c.Chain + "\ntls-key-file " + c.Key + "\ntls-ca-cert-file " + c.Chain + "\n"
		options.TLSConfig = &tls.Config{RootCAs: c.Roots}
	} else {
		lines += "port " + s.Port + "\n"
	}
	s.args = append([]string{WriteFile(t, "redis.conf", []byte(lines+"save \"\"\n"+config.Lines))}, config.Flags...)
	s.Admin = redis.NewClient(options)
	t.Cleanup(func() { _ = s.Admin.Close() })
	s.Launch()
	return s
}

// Launch starts the server again once it has ended, with any further flags.
func (s *RedisServer) Launch(flags ...string) {
	s.t.Helper()
	s.Process = Start(s.t, exec.Command(Program(s.t, "redis-server"), append(s.args, flags...)...))
	Eventually(s.t, func(c *assert.CollectT) { assert.NoError(c, s.Admin.Ping(s.t.Context()).Err()) })
}
