/** Real servers on loopback, and a proxy that slows them down or makes them fail. The tests use them too. */
@NullMarked
package dev.pakfs.bench.net;

import org.jspecify.annotations.NullMarked;
