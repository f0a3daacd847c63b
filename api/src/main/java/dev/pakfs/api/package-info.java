/** The classes that pakfs offers to other programs. */
@NullMarked
package dev.pakfs.api;

import org.jspecify.annotations.NullMarked;
