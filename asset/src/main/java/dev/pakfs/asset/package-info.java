/**
 * What lies inside the files: packages. {@link dev.pakfs.asset.PackageHeader} is the tables of one, Zen or legacy;
 * {@link dev.pakfs.asset.PackageGraph} is all of a tree's, with their imports; the rest asks questions of that graph.
 * Everything is read when it is first needed, and a package that cannot be parsed costs only its own edges. It may use
 * {@code iostore}.
 */
@NullMarked
package dev.pakfs.asset;

import org.jspecify.annotations.NullMarked;
