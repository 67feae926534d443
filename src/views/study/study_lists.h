/* What `stimulus`, `level`, `group` and `offset` show when they are typed alone. */
#pragma once

#include "views/view.h"

View *stimulus_list_view_new(const Study *study, const Cohort *page);
View *level_list_view_new(const Study *study, const Cohort *page);
View *group_list_view_new(const Study *study);
View *offset_list_view_new(const Study *study);
