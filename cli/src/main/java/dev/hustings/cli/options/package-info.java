/** Internal: the options that several commands share, and the scenario that they describe. */
@NullMarked
package dev.hustings.cli.options;

import org.jspecify.annotations.NullMarked;
