package dev.pakfs.mount.files;

import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;

/**
 * What the kernel may have cached that a new view has made wrong.
 *
 * @param nodes those that are gone or replaced, the open ones first
 * @param folders those whose listings have changed
 * @param paths gives the path that one of the nodes had
 */
public record StaleNodes(List<Long> nodes, Set<Long> folders, LongFunction<String> paths) {}
