/**
 * Writes files into paks and IoStore containers. A {@link dev.pakfs.patch.pack.ContainerPlan} settles names and chunk
 * ids first, and then streams the blocks to the format's writer. This package compares nothing.
 */
@NullMarked
package dev.pakfs.patch.pack;

import org.jspecify.annotations.NullMarked;
