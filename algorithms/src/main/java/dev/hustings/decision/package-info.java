/** Tasks in which each processor proposes a value and decides one, such as consensus and atomic commitment. */
@NullMarked
package dev.hustings.decision;

import org.jspecify.annotations.NullMarked;
