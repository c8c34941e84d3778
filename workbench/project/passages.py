from workbench.project.base import Base


class PassageCalls(Base):
    pass
