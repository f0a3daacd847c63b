/**
 * Writes to the store of published builds: uploads a build, lists and removes builds, collects what none uses, and
 * downloads a build.
 *
 * <p>A store has no server and no locks. A publish and a collection each write a {@code StoreLease} before they list the
 * other's, so at least one of them sees the other. A collection spares the table that a publish is about to commit. A
 * publish waits for a running collection, then checks that its packs are still there, and otherwise sends them again.
 */
@NullMarked
package dev.pakfs.remote.publish;

import org.jspecify.annotations.NullMarked;
