/** {@code publish}: hands the files of a staged build to {@code dev.pakfs.remote.publish}, with where their entries lie. */
@NullMarked
package dev.pakfs.patch.publish;

import org.jspecify.annotations.NullMarked;
