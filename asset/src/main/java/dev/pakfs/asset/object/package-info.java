/**
 * The objects inside packages. {@link dev.pakfs.asset.object.ObjectDecoder} is the way in: it turns a package of a build
 * into a {@link dev.pakfs.asset.object.DecodedPackage}, which gives its values, its JSON and its flat rows. {@link
 * dev.pakfs.asset.object.DataFile} does the same for the files that are no packages.
 *
 * <p>This package knows how an export is framed, and finds the schemas that other packages define. Below it lie {@code
 * value}, {@code json}, {@code schema}, {@code property}, {@code locale} and {@code registry}; {@code compare} and {@code
 * edit} build on it.
 */
@NullMarked
package dev.pakfs.asset.object;

import org.jspecify.annotations.NullMarked;
