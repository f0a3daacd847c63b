package dev.pakfs.mount.files;

import java.util.Set;
import java.util.function.LongFunction;

/**
 * What the kernel may have cached that a new view has made wrong.
 *
 * @param nodes the ids of the nodes that are gone or replaced, the open ones first
 * @param folders the ids of the folders whose listings have changed
 * @param paths gives the path that one of the nodes had
 */
public record StaleNodes(Set<Long> nodes, Set<Long> folders, LongFunction<String> paths) {}
