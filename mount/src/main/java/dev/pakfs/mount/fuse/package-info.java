/**
 * One {@link dev.pakfs.mount.fuse.Filesystem} and the two back ends that serve it to the kernel. They know only {@code
 * vfs}. Three rules keep a mount from hanging its readers beyond {@code kill -9}:
 *
 * <ul>
 *   <li>every request is answered, whatever is thrown while serving it;
 *   <li>data is pushed into the kernel's cache only while no read of that file can exist;
 *   <li>this process never maps a file of its own mount.
 * </ul>
 */
@NullMarked
package dev.pakfs.mount.fuse;

import org.jspecify.annotations.NullMarked;
