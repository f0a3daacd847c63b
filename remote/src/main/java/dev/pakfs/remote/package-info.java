/**
 * Opens builds that lie on S3, a web server or a network share. It knows no container format, and may use {@code vfs}.
 *
 * <p>{@link dev.pakfs.remote.Remote} opens a URL as a folder. The subpackages depend one way: {@code net} makes requests,
 * {@code fetch} caches pieces of objects, {@code store} is the format of a published build, and {@code publish} writes one.
 */
@NullMarked
package dev.pakfs.remote;

import org.jspecify.annotations.NullMarked;
