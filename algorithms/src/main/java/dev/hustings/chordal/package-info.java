/** Election on chordal rings whose dead links report a failed send. */
@NullMarked
package dev.hustings.chordal;

import org.jspecify.annotations.NullMarked;
