/** {@code AssetRegistry.bin}: the cook's list of assets with their classes and tags, and sometimes their dependencies. */
@NullMarked
package dev.pakfs.asset.object.registry;

import org.jspecify.annotations.NullMarked;
