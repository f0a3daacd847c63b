/**
 * The packages of a tree and the imports between them. {@link dev.pakfs.asset.graph.PackageGraph} finds and opens them,
 * {@link dev.pakfs.asset.graph.Linker} resolves their references, and the rest asks questions of the graph or prefetches
 * by it. Everything is read when it is first needed, and a package that cannot be parsed costs only its own edges.
 */
@NullMarked
package dev.pakfs.asset.graph;

import org.jspecify.annotations.NullMarked;
