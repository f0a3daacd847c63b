/**
 * Builds that lie on S3, a web server or a network share. It knows no container format, and may use {@code vfs}.
 *
 * <p>{@link dev.pakfs.remote.Remote} opens a URL as a folder. Each of its files is a row of pieces, and a piece is a
 * range of a stored object with a key that determines its bytes: their hash in a published build, and otherwise the
 * object's version and the offset. The {@code Fetcher} gets pieces from the cache or through a {@code Client}, which
 * retries and checks what a {@code Server} answers. {@link dev.pakfs.remote.Upload} goes the other way.
 *
 * <p>Only {@code S3Server} names the AWS SDK, so that nothing else loads it.
 */
@NullMarked
package dev.pakfs.remote;

import org.jspecify.annotations.NullMarked;
