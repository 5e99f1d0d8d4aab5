#pragma once

#include "server/core/admin/administration.hpp"

/// What a moderator asks for. Whoever calls these has checked that it is one.
namespace inarow::server {

v1::ReportList list_reports(const Administered& core, const v1::ListReports& request);
v1::ActionList list_actions(const Administered& core, const v1::ListActions& request);
Refusable<v1::PlayerRecord> get_record(const Administered& core, const v1::GetRecord& request);

/// Gives the same order as the operator would, if a moderator may.
Refusable<v1::PlayerRecord> moderate(const Administered& core, const Account& moderator,
                                     const v1::Moderate& request);

}  // namespace inarow::server
