/** Mans and Santoro's election on chordal rings whose dead links report a failed send. {@link dev.hustings.chordal.Chordal} has the factories. */
@NullMarked
package dev.hustings.chordal;

import org.jspecify.annotations.NullMarked;
