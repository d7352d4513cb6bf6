"""The plates behind an experiment, and plate maps: read from a file, saved and downloaded."""

from datetime import datetime
from operator import attrgetter

from fastapi import APIRouter, Response, UploadFile
from sqlalchemy import Select, select

from aliquot.accounts.dependencies import CurrentUser
from aliquot.accounts.models import User
from aliquot.experiments.access import ReadableRevision, not_found
from aliquot.experiments.models import SavedPlateMap
from aliquot.experiments.schemas import ExperimentName
from aliquot.experiments.uploads import FolderRoute, attachment, sent_file
from aliquot.jobs.errands import Computed, from_table
from aliquot.paging import Page, Paging, paginate
from aliquot.schema import Schema
from aliquot.tables.output.map_grids import as_grids
from aliquot.tables.plate_schemas import PlateMap, PlatesView
from aliquot.web.dependencies import DbSession, gives

router = APIRouter(tags=["plates"], route_class=FolderRoute)


class NamedMap(Schema):
    name: ExperimentName
    map: PlateMap


class SavedMap(NamedMap):
    id: str
    created_at: datetime


def _describe(saved: SavedPlateMap) -> SavedMap:
    return SavedMap.model_validate(saved, from_attributes=True)


def _maps_of(user: User | None) -> Select[SavedPlateMap]:
    return select(SavedPlateMap).filter_by(owner_id=user.id if user else None)


@router.get("/experiments/{experiment_id}/plates", response_model=PlatesView | None)
def get_plates(revision: ReadableRevision) -> Response:
    """The readings, maps and formula that the table was made from. Null for any other table."""
    return Computed(*from_table(revision, "brief", attrgetter("plates")))


@router.post("/plate-maps/read", response_model=PlateMap)
def read_plate_map(file: UploadFile) -> Response:
    """From grids, a list of wells or an export that has a map. Nothing is stored."""
    return Computed(sent_file(file).plate_map, "files")


@router.post("/plate-maps/grids", **gives("text/csv"))
def download_plate_map(plate_map: PlateMap) -> Response:
    """A grid for each variable, as `plate_map` takes them."""
    return Response(as_grids(plate_map), media_type="text/csv", headers=attachment("plate map.csv"))


@router.get("/plate-maps")
def list_plate_maps(session: DbSession, user: CurrentUser, paging: Paging) -> Page[SavedMap]:
    """Your own, by name."""
    by_name = _maps_of(user).order_by(SavedPlateMap.name, SavedPlateMap.id)
    return paginate(session, by_name, paging, _describe)


@router.post("/plate-maps", status_code=201)
def save_plate_map(session: DbSession, user: CurrentUser, named: NamedMap) -> SavedMap:
    """Replaces one of yours that has the same name."""
    saved = session.scalar(_maps_of(user).filter_by(name=named.name))
    saved = saved or SavedPlateMap(name=named.name, owner_id=user.id if user else None)
    saved.map = named.map.model_dump()
    session.add(saved)
    session.commit()
    return _describe(saved)


@router.delete("/plate-maps/{map_id}", status_code=204)
def delete_plate_map(session: DbSession, user: CurrentUser, map_id: str) -> None:
    """Experiments keep their own copy."""
    if not (saved := session.scalar(_maps_of(user).filter_by(id=map_id))):
        raise not_found("plate map")
    session.delete(saved)
    session.commit()
