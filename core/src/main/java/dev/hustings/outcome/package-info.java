/** How a run ended, in the same terms on every engine. */
@NullMarked
package dev.hustings.outcome;

import org.jspecify.annotations.NullMarked;
