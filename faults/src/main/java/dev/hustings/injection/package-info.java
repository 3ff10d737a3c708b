/** Internal: what each fault does to a link or a processor, decided here once for every engine. */
@NullMarked
package dev.hustings.injection;

import org.jspecify.annotations.NullMarked;
