/** The files of localization: {@code .locres}, which holds one culture's strings, and {@code .locmeta}. */
@NullMarked
package dev.pakfs.asset.object.locale;

import org.jspecify.annotations.NullMarked;
