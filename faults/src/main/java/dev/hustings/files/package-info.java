/** Users' files: scenarios in HOCON, and what all readers and writers share. */
@NullMarked
package dev.hustings.files;

import org.jspecify.annotations.NullMarked;
