/** The commands that compare, pack and publish builds. */
@NullMarked
package dev.pakfs.cli.patching;

import org.jspecify.annotations.NullMarked;
