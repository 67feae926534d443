/* What the views of a common path share. */
#pragma once

#include "render/document.h"

/* The `max_width` of a last column of paths, after `used_width` cells: no limit when printed. */
int get_path_column_width(const Document *document, int used_width);

/* One line: `title`, then the path's labels. */
void document_add_titled_path(Document *document, const char *title, const Alphabet *alphabet,
                              const Path *path);

/* The fields `common` and `length`, which make the view one row in `each`. */
void document_add_common_path_fields(Document *document, const Alphabet *alphabet,
                                     const Path *path);

/* "all 53", or "as many as 43 of the 53". */
const char *format_support_phrase(int support, int count, Arena *arena);
