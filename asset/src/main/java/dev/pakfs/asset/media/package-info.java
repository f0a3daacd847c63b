/**
 * The pictures and sounds in a package, as files that other programs open; {@link dev.pakfs.asset.media.PackageMedia}
 * is the way in. They lie in an export's native tail, which is found by searching for its format's name, so no property
 * is read and no mappings are needed.
 */
@NullMarked
package dev.pakfs.asset.media;

import org.jspecify.annotations.NullMarked;
