/** Questions about an open build: what a name means, which files a pattern picks, what conflicts, and what is sound. */
@NullMarked
package dev.pakfs.game.query;

import org.jspecify.annotations.NullMarked;
