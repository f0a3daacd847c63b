/**
 * What a back end is, and what both need to serve a {@link dev.pakfs.mount.files.Filesystem} to the kernel. Four rules keep
 * a mount from hanging its readers beyond {@code kill -9}:
 *
 * <ul>
 *   <li>every request is answered, whatever is thrown while serving it;
 *   <li>data is pushed into the kernel's cache only while no read of that file can exist;
 *   <li>the kernel is never told to drop a name or a file's pages;
 *   <li>this process never maps a file of its own mount.
 * </ul>
 */
@NullMarked
package dev.pakfs.mount.fuse;

import org.jspecify.annotations.NullMarked;
