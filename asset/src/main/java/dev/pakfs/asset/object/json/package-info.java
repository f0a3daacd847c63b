/**
 * Values as text: the JSON that pakfs writes, the rows of {@code show --flat}, and JSON that a user has edited, read with
 * the line of each value.
 */
@NullMarked
package dev.pakfs.asset.object.json;

import org.jspecify.annotations.NullMarked;
